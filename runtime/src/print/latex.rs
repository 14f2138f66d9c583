//! Any text as LaTeX that prints that text, under pdflatex and with no package but amsmath and amssymb.
//!
//! What is for math mode also suits MathJax and KaTeX, which know few of the commands of text mode.

/// The letters beyond ASCII that LaTeX can set in every font encoding.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
    ĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŢţŤťŪūŮůŰűŸŹźŻżŽž¡¿§¶©–—‘’“”…";

/// Text for LaTeX's text mode. A character that it has no glyph for is written as `[U+2603]`.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = None;
    for character in text.chars() {
        match (previous, character) {
            // The first would be read as an option of a `\\` before it; the rest are ligatures.
            (None, '[' | '*') | (Some('-'), '-') | (Some('\''), '\'') | (Some(','), ',') => {
                escaped.push_str("{}");
            }
            // A run of spaces would shrink to one.
            (Some(' ' | '\t' | '\n' | '\r'), ' ' | '\t' | '\n' | '\r') => escaped.push('\\'),
            _ => {}
        }
        push_character(&mut escaped, character);
        previous = Some(character);
    }
    escaped
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Prose,
    Code,
}

/// Appends a text in math mode: plain characters in a group of the font, and the others between such groups.
/// `is_open` says whether the LaTeX ends with a group that the text may join, and so does the result.
pub fn push_in_math(latex: &mut String, text: &str, font: Font, mut is_open: bool) -> bool {
    for character in text.chars() {
        let character = if matches!(character, '\t' | '\n' | '\r') { ' ' } else { character };
        let is_repeat = is_open && latex[..latex.len() - 1].ends_with(character);
        if let Some(spelling) = outside_group(character, font, is_repeat) {
            latex.push_str(&spelling);
            is_open = false;
            continue;
        }
        // Two of these in one group would be a ligature.
        if is_open && !(is_repeat && "-',<>".contains(character)) {
            latex.pop();
        } else {
            latex.push_str(if font == Font::Code { r"\texttt{" } else { r"\text{" });
        }
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            _ if has_glyph(character) => latex.push(character),
            _ => latex.push_str(&format!("[U+{:04X}]", u32::from(character))),
        }
        latex.push('}');
        is_open = true;
    }
    is_open
}

/// The spelling in math mode of a character that cannot stand in a group of the font.
fn outside_group(character: char, font: Font, is_repeat: bool) -> Option<String> {
    Some(match (character, font) {
        (' ', _) if is_repeat => r"\ ".into(),
        ('\u{A0}', _) => r"\ ".into(),
        ('\\', _) => r"{\backslash}".into(),
        ('^', _) => r"\mathtt{\hat{\ }}".into(),
        ('`', _) => r"\mathtt{\grave{\ }}".into(),
        ('~', _) => r"{\sim}".into(),
        ('<' | '>' | '|', Font::Prose) => format!("{{{character}}}"),
        ('"', Font::Prose) => r#"\texttt{"}"#.into(),
        // In a group, MathJax 2 would show the backslash. `#` stays there, since a board needs its width.
        ('$' | '%' | '&' | '_' | '{' | '}', Font::Code) => format!(r"\mathtt{{\{character}}}"),
        _ if has_glyph(character) => return None,
        _ => format!("{{{}}}", symbol(character)?),
    })
}

fn has_glyph(character: char) -> bool {
    matches!(character, ' '..='~') || ACCENTED.contains(character)
}

fn push_character(escaped: &mut String, character: char) {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
        '\\' => escaped.push_str(r"\textbackslash{}"),
        '^' => escaped.push_str(r"\textasciicircum{}"),
        '~' => escaped.push_str(r"\textasciitilde{}"),
        '`' => escaped.push_str(r"\`{}"),
        '<' => escaped.push_str(r"\textless{}"),
        '>' => escaped.push_str(r"\textgreater{}"),
        '|' => escaped.push_str(r"\textbar{}"),
        '"' => escaped.push_str(r"\texttt{\symbol{34}}"),
        '\t' | '\n' | '\r' => escaped.push(' '),
        '\u{A0}' => escaped.push('~'),
        _ if has_glyph(character) => escaped.push(character),
        _ => escaped.push_str(&match symbol(character) {
            Some(symbol) => format!("\\ensuremath{{{symbol}}}"),
            None => format!("{{[}}U+{:04X}]", u32::from(character)),
        }),
    }
}

/// The math-mode spelling of a character.
pub fn symbol(character: char) -> Option<String> {
    const SYMBOLS: &str = "↑uparrow ↓downarrow ⇑Uparrow ⇓Downarrow ←leftarrow →rightarrow \
        ↔leftrightarrow ⇐Leftarrow ⇒Rightarrow ⇔Leftrightarrow ∗ast ⋆star ±pm ∓mp ·cdot ⋅cdot \
        ×times ÷div ≤le ≥ge ≠ne ≈approx ≡equiv ≅cong ∣mid ∥parallel ‖Vert ⧏lhd ⧐rhd ⊲lhd ⊳rhd \
        ∞infty ∅emptyset ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∑Sigma ⊕oplus ⊗otimes ¬neg ∧wedge \
        ∨vee ∀forall ∃exists ⟨langle ⟩rangle •bullet ●bullet ○circ ■blacksquare □square ℵaleph \
        ✓checkmark ⧾boxplus ⧿boxminus αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta \
        θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi \
        χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega";
    let digit_in = |digits: &str| digits.chars().position(|digit| digit == character);
    Some(match character {
        '−' => "-".into(),
        '⁻' => "{}^{-}".into(),
        '°' => r"{}^{\circ}".into(),
        '½' => r"\frac{1}{2}".into(),
        '¼' => r"\frac{1}{4}".into(),
        '¾' => r"\frac{3}{4}".into(),
        _ if let Some(digit) = digit_in("⁰¹²³⁴⁵⁶⁷⁸⁹") => {
            format!("{{}}^{{{digit}}}")
        }
        _ if let Some(digit) = digit_in("₀₁₂₃₄₅₆₇₈₉") => {
            format!("{{}}_{{{digit}}}")
        }
        _ => format!("\\{}", SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(character))?),
    })
}
