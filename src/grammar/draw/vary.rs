//! Changes a legal input a little, in the ways that make equal values, near misses and exact sums.

use crate::draw::rewrite::rewrite;
use crate::draw::{Rng, roles};
use crate::model::{Kind, Model};
use crate::read;
use crate::read::flat::FlatInput;

/// `None` if the change is not legal, or changes nothing.
pub fn vary(model: &Model, input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (mut flat, roles) = (FlatInput::read(model, input).ok()?, roles::of(model));
    let is_value = |&at: &usize| {
        !roles[flat.0[at].var].size
            && !matches!(model.vars[flat.0[at].var].kind, Kind::Count { .. })
    };
    let values: Vec<_> = (0..flat.0.len()).filter(is_value).collect();
    let last = *values.last()?;
    for _ in 0..rng.choose(&[1, 1, 1, 2, 3]) {
        // A single value before a long list is chosen as often as the list is.
        let var = flat.0[values[0]].var + rng.below(model.vars.len() as u64) as usize;
        let own: Vec<_> = values.iter().copied().filter(|&at| flat.0[at].var == var).collect();
        let at = rng.choose(if own.is_empty() { &values } else { &own });
        let [a, b] = [(); 2].map(|()| {
            if rng.one_in(4) { rng.choose(&[values[0], last]) } else { rng.choose(&values) }
        });
        let (own, first, second) = (flat.0[at].stored, flat.0[a].stored, flat.0[b].stored);
        let near = rng.choose(&[-1, 1]);
        let options = [
            first,
            first,
            first + near,
            own + near,
            first + second,
            first + second,
            first - second,
            2 * first,
            -own,
            0,
            i128::MAX / 4,
            i128::MIN / 4,
        ];
        flat.0[at].stored =
            rng.choose(&options).clamp(-crate::model::MAX_MAGNITUDE, crate::model::MAX_MAGNITUDE);
        if flat.0[at].stored == first && flat.0[a].var == flat.0[at].var && rng.one_in(2) {
            flat.0[a].stored = own;
        }
    }
    rewrite(model, flat, None)
        .filter(|varied| varied != input && read::read(model, varied, &mut ()).is_ok())
}
