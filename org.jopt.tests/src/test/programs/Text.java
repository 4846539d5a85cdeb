/** Literals and characters, also beyond ASCII, and names that the IR has taken. */
public class Text {
  static final String GREETING = "größe \"€\" \\ 😀\t%d";

  static String pick(boolean first) {
    return first ? "same" : null;
  }

  public static void main(String[] args) {
    System.out.println(GREETING);
    System.out.print("");
    System.out.println();
    System.out.println("zero \0 within, half \ud83d alone");
    System.out.print('\ud83d');
    System.out.print('\ude00');
    System.out.println('é');
    System.out.println(pick(false));
    System.out.println(pick(true) == "same");
    System.out.println(new ptr().größe + new ptr().func());
  }
}

class ptr {
  int größe = 4;
  int func = 5;

  int func() {
    return func;
  }
}
