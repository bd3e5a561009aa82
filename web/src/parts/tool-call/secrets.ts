import { VALUE_OR_MARK } from "./json";

export const MASK = "••••••••";

// By its last words, so that neither max_tokens nor issue_key is one.
const SECRET_NAME =
  /(^| )(pass|pwd|pin|otp|cvv|cvc|auth|authorization|cookies?|credentials?|card number)$|(password|passwd|passphrase|secret)s?( (value|hash|confirmation))?$|token$|(api|access|private|secret|signing|encryption) ?keys?$/;

// No shape reaches past a space, a quote or a shell's punctuation, so a mask cannot hide a command.
const WORD = String.raw`[^\s"'\\\x60&;|$(){}<>,]`;

/** Each keeps its first group, which says what kind of secret the rest is. */
const SHAPES = [
  /\b(sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|hf_)[\w-]{16,}/g,
  /\b(AKIA|ASIA|AIza)[\w-]{16,}/g,
  /\b(eyJ)[\w-]{8,500}\.[\w-]{8,}\.[\w-]*/g,
  /\b(Bearer |Basic )(?=[a-zA-Z]{0,40}[\d=._-])[\w.~+/=-]{12,}/g,
  /(PRIVATE KEY-----)(?:[A-Za-z\d+/=\r\n]|\\[rn])+/g,
  new RegExp(String.raw`(://[\w.%+-]{0,64}:)(?:(?![@/])${WORD}){1,200}(?=@)`, "g"),
  new RegExp(
    String.raw`((?:password|passwd|secret|token|api[_-]?key|access[_-]?key)(?:=|\\?["']?: ?(?=\\?["']))(?:\\?["'])?)${WORD}{4,}`,
    "gi",
  ),
];

export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[^a-z\d]+/gi, " ");
  return SECRET_NAME.test(words.trim().toLowerCase());
}

/** Masks what has the shape of a key, a token or a password. */
export function maskText(text: string): string {
  return SHAPES.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), text);
}

/** Masks secrets by their shape, and all that lies under a secret's name. The JSON may be unfinished. */
export function maskJson(text: string): string {
  if (!/^\s*[{[]/.test(text)) return maskText(text);
  let level = { object: false, inherited: false, secret: false, atName: false };
  const outer: (typeof level)[] = [];
  return text.replace(VALUE_OR_MARK, (token) => {
    if (token === "{" || token === "[") {
      outer.push(level);
      level = { object: token === "{", inherited: level.secret, secret: level.secret, atName: token === "{" };
    } else if (token === "}" || token === "]") level = outer.pop() ?? level;
    else if (token === "," || token === ":") level.atName = level.object && token === ",";
    else if (level.atName) level.secret = level.inherited || isSecretName(token);
    else if (level.secret && !/^(true|false|null|"")$/.test(token)) return `"${MASK}"`;
    else return maskText(token);
    return token;
  });
}

/** Says whether a field's text is a secret or holds one. */
export function holdsSecret(name: string, text: string): boolean {
  return isSecretName(name) || maskJson(text) !== text;
}
