//! Users' words in Markdown, where they must stay text.

/// A name as code, where `@` mentions nobody and `#2` links to nothing.
pub fn code(name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-./:=,#@".contains(letter);
    if name.chars().all(is_plain) { format!("`{name}`") } else { format!("<code>{}</code>", text(name)) }
}

/// Words with names among them. Whatever could be markup becomes a character reference.
pub fn text(words: &str) -> String {
    let letters: Vec<char> = words.chars().collect();
    let is_in_word =
        |at: usize| [at.wrapping_sub(1), at + 1].iter().all(|&at| letters.get(at).is_some_and(|c| c.is_alphanumeric()));
    let write = |(at, &letter): (usize, &char)| match letter {
        _ if letter.is_control() => " ".to_owned(),
        '_' if is_in_word(at) => letter.to_string(),
        // A reference alone would still be read as a mention. A word joiner after it is not seen.
        '@' | '#' => format!("{letter}&#8288;"),
        _ if "\\`*_[]<>|&~!$\"".contains(letter) => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    letters.iter().enumerate().map(write).collect()
}
