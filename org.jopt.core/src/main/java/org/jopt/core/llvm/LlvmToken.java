package org.jopt.core.llvm;

import org.jopt.core.source.Origin;

/**
 * One token of LLVM's text.
 *
 * @param text without sigil and quotes, and with escapes decoded; a string has a byte in each char
 */
record LlvmToken(Kind kind, String text, Origin origin) {
  enum Kind {
    LOCAL,
    GLOBAL,
    METADATA,
    /** A keyword, a number or a bare label. */
    WORD,
    STRING,
    PUNCTUATION,
    END
  }

  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.PUNCTUATION)
        && text.length() == expected.length()
        && text.equals(expected);
  }

  boolean isString(String expected) {
    return kind == Kind.STRING && text.equals(expected);
  }

  /** Its text as a name, where a string's bytes are UTF-8. */
  String name() {
    return kind == Kind.STRING ? LlvmLexer.utf8(text) : text;
  }
}
