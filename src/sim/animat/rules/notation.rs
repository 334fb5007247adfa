//! A rule as text: `IFOBJECT(hunter, INHIBIT(escape, food))`, or as the paper lists a gene, breadth first:
//! `[{IFOBJECT}, {hunter}, {INHIBIT}, {escape}, {food}]`.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use super::{Function, Symbol, Tree};

/// Enough for any gene, and few enough that no tree is too deep to walk.
const MAX_TOKENS: usize = 500;
const PUNCTUATION: [char; 7] = ['(', ')', ',', '[', ']', '{', '}'];

impl Symbol {
    /// Writes symbols in the paper's notation for a gene: `[{NOT}, {food}]`.
    pub fn listed<'a>(symbols: impl IntoIterator<Item = &'a Self>) -> String {
        let symbols: Vec<_> = symbols.into_iter().map(|symbol| format!("{{{}}}", symbol.name())).collect();
        format!("[{}]", symbols.join(", "))
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<_> = self.arguments.iter().map(Self::to_string).collect();
        match arguments.is_empty() {
            true => f.write_str(self.symbol.name()),
            false => write!(f, "{}({})", self.symbol.name(), arguments.join(", ")),
        }
    }
}

impl FromStr for Tree {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spaced = PUNCTUATION.iter().fold(text.to_string(), |text, &mark| text.replace(mark, &format!(" {mark} ")));
        let mut tokens = spaced.split_whitespace().peekable();
        (tokens.clone().count() <= MAX_TOKENS)
            .ok_or_else(|| format!("a rule has at most {MAX_TOKENS} words and marks"))?;
        if tokens.peek() == Some(&"[") {
            let symbols: Vec<_> = tokens.filter(|token| !token.starts_with(PUNCTUATION)).map(symbol).collect();
            let tree = Self::decode(&symbols).ok_or("the gene ends before its functions have all their arguments")?;
            // A brain will hold it in the other notation, which can be too long to read back.
            return tree.to_string().parse();
        }
        let tree = expression(&mut tokens)?;
        tokens.next().map_or(Ok(tree), |extra| Err(format!("`{extra}` follows the end of the rule")))
    }
}

fn symbol(word: &str) -> Symbol {
    // The paper spells it both ways.
    let name = word.to_uppercase().replace("SUPRESS", "SUPPRESS");
    let function = Function::ALL.into_iter().find(|function| function.name() == name);
    function.map_or_else(|| Symbol::Word(word.into()), Symbol::Function)
}

fn expression<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>) -> Result<Tree, String> {
    let word = tokens.next().ok_or("the rule ends where a word should be")?;
    if word.starts_with(PUNCTUATION) {
        return Err(format!("`{word}` stands where a word should be"));
    }
    let (symbol, mut arguments) = (symbol(word), Vec::new());
    if tokens.next_if_eq(&"(").is_some() {
        let functions = || Function::ALL.map(Function::name).join(", ");
        (symbol.arity() > 0).ok_or_else(|| format!("`{word}` is not a function: they are {}", functions()))?;
        arguments.push(expression(tokens)?);
        while tokens.next_if_eq(&",").is_some() {
            arguments.push(expression(tokens)?);
        }
        tokens.next_if_eq(&")").ok_or_else(|| format!("{word} lacks a comma or its closing bracket"))?;
    }
    if arguments.len() != symbol.arity() {
        return Err(format!("the number of arguments of {word} should be {}, not {}", symbol.arity(), arguments.len()));
    }
    Ok(Tree { symbol, arguments })
}

impl TryFrom<String> for Tree {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Tree> for String {
    fn from(tree: Tree) -> Self {
        tree.to_string()
    }
}
