package org.jopt.ir.ide.assist;

import java.util.List;
import org.jopt.core.ir.Opcode;
import org.jopt.ir.names.Role;

/**
 * One entry of a completion list.
 *
 * @param pieces what is inserted; every second piece is a default that the user may type over
 */
public record Proposal(
    Role role, String label, String detail, String documentation, List<String> pieces) {
  static Proposal of(Role role, String text, String detail) {
    return new Proposal(role, text, detail, "", List.of(text));
  }

  static Proposal of(Opcode opcode) {
    String mnemonic = opcode.toString();
    return new Proposal(
        Role.OPCODE, mnemonic, opcode.usage(), opcode.documentation(), List.of(mnemonic));
  }

  public boolean matches(String typed) {
    return Fuzzy.matches(typed, label);
  }

  public String plainText() {
    return String.join("", pieces);
  }
}
