//! The words and numbers of KataGo's model files. A file is a stream of words with white space between them. A
//! list of weights is written either as words too, or as `@BIN@` and then little-endian floats.

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

/// The longest word that a file may have, and the longest gap between two.
const MAX_WORD: usize = 1000;
/// The most weights that a file may have, which is seven times as many as b28 has.
const MAX_WEIGHTS: usize = 500_000_000;
/// Larger weights could overflow a float on their way through the layers.
const MAX_MAGNITUDE: f32 = 1e12;
/// Smaller ones count as zero. Training leaves many, and their products would be denormal floats, which are slow.
const MIN_MAGNITUDE: f32 = 1e-15;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Io(io::Error),
    #[error("it is not one of KataGo's networks")]
    Foreign,
    #[error("it holds tengen's own weights, which --weights takes")]
    OwnWeights,
    #[error("it is cut off")]
    CutOff,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("its version is {0}, and this release runs versions 8 to 17")]
    Version(usize),
    #[error("it needs {0}, which this release does not have; a newer one may")]
    Unsupported(String),
    #[error("it is too large: the limit is {0}")]
    TooLarge(String),
}

impl From<io::Error> for ModelError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => Self::Damaged(error.to_string()),
            _ => Self::Io(error),
        }
    }
}

pub type Result<T> = std::result::Result<T, ModelError>;

pub struct Tokens<R> {
    source: R,
    word: Vec<u8>,
    weights: usize,
    checksum: crc32fast::Hasher,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { source, word: Vec::new(), weights: 0, checksum: crc32fast::Hasher::new() }
    }

    /// Moves the bytes that `belongs` accepts into `self.word`, and returns the byte after them.
    fn take_while(&mut self, belongs: impl Fn(&u8) -> bool) -> Result<Option<u8>> {
        self.word.clear();
        while self.word.len() <= MAX_WORD {
            let buffer = self.source.fill_buf()?;
            let len = buffer.iter().take(MAX_WORD + 1).take_while(|byte| belongs(byte)).count();
            let next = buffer.get(len).copied();
            self.word.extend(&buffer[..len]);
            self.source.consume(len);
            if (next.is_some() || len == 0) && self.word.len() <= MAX_WORD {
                return Ok(next);
            }
        }
        Err(ModelError::Damaged(format!("a word or a gap is longer than {MAX_WORD} bytes")))
    }

    /// Skips white space, and returns the byte after it.
    fn peek(&mut self) -> Result<u8> {
        self.take_while(u8::is_ascii_whitespace)?.ok_or(ModelError::CutOff)
    }

    pub fn word(&mut self) -> Result<&str> {
        self.peek()?;
        // A whole file ends with a line break, so a word at the very end has lost its rest.
        self.take_while(|byte| !byte.is_ascii_whitespace())?.ok_or(ModelError::CutOff)?;
        str::from_utf8(&self.word).map_err(|_| ModelError::Damaged("a word is not text".into()))
    }

    fn parse<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
        let word = self.word()?;
        word.parse().map_err(|_| ModelError::Damaged(format!("it has {word:.40?} where {what} belongs")))
    }

    pub fn integer(&mut self) -> Result<usize> {
        self.parse("a whole number")
    }

    /// A number of `things`, such as channels, of which there is at least one.
    pub fn count(&mut self, things: &str, limit: usize) -> Result<usize> {
        match self.integer()? {
            0 => Err(ModelError::Damaged(format!("a layer has no {things}"))),
            count if count > limit => Err(ModelError::TooLarge(format!("{limit} {things}"))),
            count => Ok(count),
        }
    }

    /// A number that later versions of the format may give more values.
    pub fn option(&mut self, what: &str, known: RangeInclusive<usize>) -> Result<usize> {
        let found = self.integer()?;
        if known.contains(&found) {
            Ok(found)
        } else {
            Err(ModelError::Unsupported(format!("{what} {found}")))
        }
    }

    pub fn flag(&mut self, what: &str) -> Result<bool> {
        Ok(self.option(what, 0..=1)? == 1)
    }

    /// Places that the format keeps free for later options.
    pub fn reserved(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.option("an option of value", 0..=0).map(drop))
    }

    pub fn positive(&mut self) -> Result<f32> {
        match self.parse("a number")? {
            number if number > 0.0 && number < MAX_MAGNITUDE => Ok(number),
            number => Err(ModelError::Damaged(format!("it has {number} where a positive number belongs"))),
        }
    }

    /// Memory is taken as the weights arrive, so a short file cannot claim much of it.
    pub fn weights(&mut self, count: usize) -> Result<Vec<f32>> {
        self.weights += count;
        if self.weights > MAX_WEIGHTS {
            return Err(ModelError::TooLarge(format!("{} million weights", MAX_WEIGHTS / 1_000_000)));
        }
        let mut weights = match self.peek()? {
            b'@' => self.binary(count)?,
            _ => (0..count).map(|_| self.parse("a weight")).collect::<Result<_>>()?,
        };
        if !weights.iter().fold(true, |all, weight| all & (weight.abs() < MAX_MAGNITUDE)) {
            return Err(ModelError::Damaged("a weight is out of range".into()));
        }
        self.checksum.update(bytemuck::cast_slice(&weights));
        weights
            .iter_mut()
            .for_each(|weight| *weight = if weight.abs() < MIN_MAGNITUDE { 0.0 } else { *weight });
        Ok(weights)
    }

    fn binary(&mut self, count: usize) -> Result<Vec<f32>> {
        let mut mark = [0; 5];
        self.source.read_exact(&mut mark)?;
        if &mark != b"@BIN@" {
            return Err(ModelError::Damaged("a list of weights lacks its mark".into()));
        }
        let (mut weights, mut piece) = (Vec::new(), [[0; 4]; 4096]);
        while weights.len() < count {
            let piece = &mut piece[..(count - weights.len()).min(4096)];
            self.source.read_exact(piece.as_flattened_mut())?;
            weights.extend(piece.iter().copied().map(f32::from_le_bytes));
        }
        Ok(weights)
    }

    /// Reads to the end, which is where gzip checks its data. Returns a checksum of all weights.
    pub fn finish(mut self) -> Result<u32> {
        match self.take_while(u8::is_ascii_whitespace)? {
            None => Ok(self.checksum.finalize()),
            Some(_) => Err(ModelError::Damaged("it is longer than its layers".into())),
        }
    }
}

/// The bytes of a file, unpacked if it is packed. Browsers unpack downloads without renaming them, so the name
/// does not tell.
pub fn unpacked<'a>(file: impl Read + 'a) -> Result<Box<dyn BufRead + 'a>> {
    let mut file = io::BufReader::with_capacity(1 << 16, file);
    Ok(match file.fill_buf()? {
        [0x1f, 0x8b, ..] => {
            Box::new(io::BufReader::with_capacity(1 << 18, flate2::bufread::MultiGzDecoder::new(file)))
        }
        start if start.starts_with(b"TENGENET") => return Err(ModelError::OwnWeights),
        _ => Box::new(file),
    })
}
