//! A position of Hedges.

#[derive(Clone)]
pub struct Lawn {
    pub rows: Vec<Vec<char>>,
    pub mover: char,
}

impl Lawn {
    /// Each line of standard input.
    pub fn all() -> impl Iterator<Item = Self> {
        std::io::stdin().lines().map(|line| {
            let line = line.unwrap();
            let (rows, mover) = line.trim().split_once(' ').expect("rows, and then A or B");
            let rows = rows.split('/').map(|row| row.chars().collect()).collect();
            Self { rows, mover: mover.parse().expect("A or B") }
        })
    }

    pub fn opponent(&self) -> char {
        if self.mover == 'A' {
            'B'
        } else {
            'A'
        }
    }

    /// Each move's name, and what the opponent then faces.
    pub fn moves(&self) -> Vec<(String, Self)> {
        let place = |(row, squares): (usize, &Vec<char>)| {
            Some((row, squares.iter().position(|&square| square == self.mover)?))
        };
        let start = self.rows.iter().enumerate().find_map(place).expect("both gardeners");
        let mut moves = Vec::new();
        for way in (0..9).filter(|&way| way != 4) {
            let (mut lawn, mut from) = (Self { mover: self.opponent(), ..self.clone() }, start);
            for _ in 0..3 {
                let to = ((from.0 + way / 3).wrapping_sub(1), (from.1 + way % 3).wrapping_sub(1));
                if lawn.rows.get(to.0).and_then(|row| row.get(to.1)) != Some(&'.') {
                    break;
                }
                (lawn.rows[from.0][from.1], lawn.rows[to.0][to.1], from) = ('#', self.mover, to);
                moves.push((format!("{} {}", to.0 + 1, to.1 + 1), lawn.clone()));
            }
        }
        moves
    }
}
