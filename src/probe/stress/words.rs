//! Shrinks an input that has no grammar, by guesses that the problem's validators then check.

use sprague_grammar::Oracle;

/// How many earlier numbers are tried as the count of what is taken out.
const COUNTS: usize = 3;
const MAX_PARTS: usize = 16;

type Lines = Vec<Vec<String>>;

pub async fn shrink<O: Oracle>(input: &[u8], oracle: &mut O) -> Result<(), O::Stop> {
    let text = String::from_utf8_lossy(input);
    let words = |line: &str| line.split_whitespace().map(str::to_owned).collect();
    let mut shrinker = WordShrinker { lines: text.lines().map(words).collect(), oracle };
    loop {
        let before = shrinker.lines.clone();
        shrinker.delete(None).await?;
        for line in 0..shrinker.lines.len() {
            shrinker.delete(Some(line)).await?;
            for word in 0..shrinker.lines[line].len() {
                shrinker.lower(line, word).await?;
            }
        }
        if shrinker.lines == before || shrinker.oracle.is_slow() {
            return Ok(());
        }
    }
}

struct WordShrinker<'a, O> {
    lines: Lines,
    oracle: &'a mut O,
}

impl<O: Oracle> WordShrinker<'_, O> {
    async fn attempt(&mut self, lines: Lines) -> Result<bool, O::Stop> {
        let text: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        let fails = self.oracle.fails(text.into_bytes()).await?;
        if fails {
            self.lines = lines;
        }
        Ok(fails)
    }

    /// How many lines there are, or how many words on `line`, or letters if it is one word.
    fn length(&self, line: Option<usize>) -> usize {
        match line.map(|line| &self.lines[line][..]) {
            None => self.lines.len(),
            Some([word]) if word.is_ascii() => word.len(),
            Some(words) => words.len(),
        }
    }

    async fn delete(&mut self, line: Option<usize>) -> Result<(), O::Stop> {
        let mut count = self.length(line) / 2;
        while count > 0 {
            let mut end = self.length(line);
            for _ in 0..MAX_PARTS {
                if end < count || self.length(line) == count {
                    break;
                }
                self.cut(line, end - count..end).await?;
                end -= count;
            }
            count /= 2;
        }
        Ok(())
    }

    /// Takes out `range`, and lowers whichever earlier number turns out to count it.
    async fn cut(
        &mut self,
        line: Option<usize>,
        range: std::ops::Range<usize>,
    ) -> Result<(), O::Stop> {
        let mut cut = self.lines.clone();
        match line.map(|line| &mut cut[line]) {
            None => drop(cut.drain(range.clone())),
            Some(words) if words.len() == 1 => drop(words[0].drain(range.clone())),
            Some(words) => drop(words.drain(range.clone())),
        }
        let (length, before) = (self.length(line), line.unwrap_or(range.start));
        let numbers = cut[..before].iter().enumerate().flat_map(|(line, words)| {
            words
                .iter()
                .enumerate()
                .filter_map(move |(at, word)| Some((line, at, word.parse::<usize>().ok()?)))
        });
        let counts = numbers.filter(|&(_, _, number)| (range.len()..=length).contains(&number));
        let counts: Vec<_> = counts
            .filter(|&(_, _, number)| line.is_none() || number == length)
            .take(COUNTS)
            .collect();
        for (line, at, number) in counts {
            let mut counted = cut.clone();
            counted[line][at] = (number - range.len()).to_string();
            if self.attempt(counted).await? {
                return Ok(());
            }
        }
        self.attempt(cut).await.map(drop)
    }

    async fn lower(&mut self, line: usize, word: usize) -> Result<(), O::Stop> {
        let Ok(value) = self.lines[line][word].parse::<i64>() else { return Ok(()) };
        let (mut good, mut bad) = (-1, i128::from(value).abs());
        while bad - good > 1 {
            let next = if good < 1 { good + 1 } else { good + (bad - good) / 2 };
            let mut lowered = self.lines.clone();
            lowered[line][word] = (next * i128::from(value.signum())).to_string();
            *(if self.attempt(lowered).await? { &mut bad } else { &mut good }) = next;
        }
        Ok(())
    }
}
