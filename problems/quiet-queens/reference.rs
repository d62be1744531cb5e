//! Swaps random rows, and keeps each swap that adds no clash.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, fixed, column) = (numbers[0], numbers[1] - 1, numbers[2] - 1);
    let mut state = 1u64;
    let mut random = || {
        state = state * 48_271 % 2_147_483_647;
        state as usize % n
    };
    let mut columns: Vec<usize> = (0..n).map(|row| (row + n + column - fixed) % n).collect();
    let diagonals = |row: usize, column: usize| [row + column, 3 * n + row - column];
    let mut queens = vec![0; 4 * n];
    (0..n).flat_map(|row| diagonals(row, columns[row])).for_each(|it| queens[it] += 1);
    let mut clashes: i64 = queens.iter().map(|count| count * (count - 1) / 2).sum();
    let mut swap = |one: usize, other: usize| {
        let mut change = 0;
        for (row, to) in [(one, columns[other]), (other, columns[one])] {
            for (old, new) in diagonals(row, columns[row]).into_iter().zip(diagonals(row, to)) {
                queens[old] -= 1;
                change += queens[new] - queens[old];
                queens[new] += 1;
            }
            columns[row] = to;
        }
        change
    };
    for step in 0.. {
        if clashes == 0 {
            break;
        }
        let (one, other) = (random(), random());
        if one != fixed && other != fixed {
            let change = swap(one, other);
            // Now and then a bad swap stays, which leads out of a dead end.
            clashes += if change <= 0 || step % (n * n) == 0 { change } else { change + swap(one, other) };
        }
    }
    println!("{}", columns.iter().map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(" "));
}
