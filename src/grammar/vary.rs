//! Changes a legal input a little, in the ways that make equal values, near misses and exact sums.

use super::draw::{Rng, roles};
use super::flat::FlatInput;
use super::model::{Kind, Model};
use super::{read, shrink};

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
        let (own, first, second) = (flat.0[at].held, flat.0[a].held, flat.0[b].held);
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
        flat.0[at].held =
            rng.choose(&options).clamp(-super::model::MAX_MAGNITUDE, super::model::MAX_MAGNITUDE);
        if flat.0[at].held == first && flat.0[a].var == flat.0[at].var && rng.one_in(2) {
            flat.0[a].held = own;
        }
    }
    shrink::rewrite(model, flat, None)
        .filter(|varied| varied != input && read::read(model, varied, &mut ()).is_ok())
}
