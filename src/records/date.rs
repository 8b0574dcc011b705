//! Reads the date of a game, as records and people write it.

/// Returns the first date of a text as `2024-05-03`, or as much of that as is certain. A month and a day
/// count only after the year, since `03/05/2024` can be read in two ways.
pub fn read(text: &str) -> Option<String> {
    let numbers = |text| str::split(text, |c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let year = numbers(text).find(|digits| matches!(digits.len(), 4 | 8) && !digits.starts_with('0'))?;
    let parts: Vec<&str> = match year.split_at(4) {
        // A comma begins a further date, on which the game went on.
        (_, "") if numbers(text).next() == Some(year) => numbers(text.split(',').next()?).skip(1).collect(),
        (_, "") => Vec::new(),
        (_, rest) => vec![&rest[..2], &rest[2..]],
    };
    let within =
        |(digits, most): (&str, u8)| digits.parse().ok().filter(|number| (1..=most).contains(number));
    let parts = parts.into_iter().zip([12, 31]).map_while(within);
    Some(parts.fold(year[..4].to_owned(), |date, number| format!("{date}-{number:02}")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_certain() {
        for text in ["2024-05-03", "2024/5/3 18:30", "2024年5月3日", "20240503 [17:51]", "2024-05-03,04"] {
            assert_eq!(read(text).unwrap(), "2024-05-03", "{text}");
        }
        assert_eq!(read("2024-05,06").unwrap(), "2024-05");
        for text in ["2024", "03/05/2024 10:11", "May 3, 2024", "2024-00-00"] {
            assert_eq!(read(text).unwrap(), "2024", "{text}");
        }
        assert_eq!(["", "unknown", "0000-00-00", "3/5/24"].map(read), [None, None, None, None]);
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn a_date_reads_back_as_itself(text in "[0-9]{0,9}[-/, 0-9年]{0,9}") {
            let date = read(&text);
            prop_assert_eq!(date.as_deref().and_then(read), date);
        }
    }
}
