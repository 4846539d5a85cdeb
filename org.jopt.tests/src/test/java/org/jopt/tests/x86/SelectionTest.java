package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.tests.x86.DifferentialTest.assertSameAsInterpreted;

import java.util.List;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What x86 can do in one instruction is done in one, and gives the same results. */
class SelectionTest {
  private static Lowered lowered(String body) {
    return Lowered.of(
        "func @f(%p: ptr, %a: i64, %b: i64, %x: f64, %y: f64) {\n^entry:\n"
            + body.replace(";", "\n")
            + "\nreturn\n}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %v = load i64 [%p]; %r = sub i64 %a, %v; store i64 %r, [%p + 8] | subq movq
          %v = load i64 [%p]; %r = mul i64 %v, %a; store i64 %r, [%p + 8] | imulq movq
          %v = load i32 [%p]; %r = add i32 %v, 1; store i32 %r, [%p] | addl
          %v = load i8 [%p]; %r = sext i64 %v; store i64 %r, [%p] | movsbq movq
          %v = load i8 [%p]; %w = zext i32 %v; %r = sext i64 %w; store i64 %r, [%p] | movzbl movq
          %v = load i16 [%p]; %c = eq i16 %v, 0; %r = select i64 %c, %a, %b; store i64 %r, [%p] | cmpw cmove movq
          %v = and i64 %a, 8; %c = eq i64 %v, 0; %r = select i64 %c, %a, %b; store i64 %r, [%p] | testq cmove movq
          %i = add i64 %a, 2; %j = shl i64 %i, 1; %q = addr [%p + %j*4]; store i64 %b, [%q + 4] | movq
          %r = add i64 %a, %b; store i64 %r, [%p + %a]; store i64 %b, [%p] | leaq movq movq
          %c = lt i64 %a, 9; %m = mul i64 %b, 7; %r = select i64 %c, %m, %b; store i64 %r, [%p] | imulq cmpq cmovl movq
          %c = lt f64 %x, %y; %r = select f64 %c, %x, %y; store f64 %r, [%p] | minsd movsd
          %n = neg f64 %y; %r = add f64 %n, %x; store f64 %r, [%p] | subsd movsd
          %s = load f32 [%p]; %d = fconv f64 %s; %i = bitcast i64 %d; %m = and i64 %i, 0x7FFFFFFFFFFFFFFF; %e = bitcast f64 %m; %r = fconv f32 %e; store f32 %r, [%p] | movss movsd andps movss
          %q = addr [%p + 40]; memcopy %p, %q, 24 | movups movups movups movups
          memfill %p, 0, 12 | movq movl
          %v = load i64 [%p]; store i64 0, [%p]; %r = sub i64 %a, %v; store i64 %r, [%p + 8] | movq movq subq movq
          %v = load.volatile i64 [%p]; %r = add i64 %v, 1; store i64 %r, [%p] | movq addq movq
          %v = load i64 [%p]; %r = add i64 %v, 1; store.volatile i64 %r, [%p] | movq addq movq
          """)
  void instructions(String body, String expected) {
    assertThat(String.join(" ", lowered(body).mnemonics())).isEqualTo(expected + " ret");
  }

  @Test
  void aFoldedValueIsCurrentButNeedsNoRegister() {
    Lowered folded =
        lowered("%v = load i64 [%p]; %a = not i64 %a; %r = sub i64 %a, %v; store i64 %r, [%p + 8]");
    assertThat(folded.line("%v").resultLocation()).contains("folded");
    assertThat(Lowered.names(folded.line("%a").current())).isEqualTo("%a %p %v");
    assertThat(Lowered.names(folded.line("%a").active())).isEqualTo("%a %p");
    assertThat(Lowered.names(folded.line("%r").kill())).isEqualTo("%a %v");
  }

  @Test
  void shortRangesOfBytesMayOverlap() {
    StringBuilder text =
        new StringBuilder("func @main() {\n^entry:\n%p = slot 144\n%q = addr [%p + 3]\n");
    for (int size : List.of(1, 2, 3, 7, 8, 15, 16, 17, 31, 32, 47, 127, 128, 129)) {
      for (String change :
          List.of("memcopy %p, %q", "memcopy %q, %p", "memfill %q, 0", "memfill %q, -3")) {
        text.append("call @paint(%p)\n" + change + ", " + size + "\ncall @show(%p)\n");
      }
    }
    String words =
        "func @NAME(%p: ptr) {\n^entry:\n%i = copy i64 0\njump ^loop\n^loop:\nBODY\n"
            + "%i = add i64 %i, 1\n%more = lt i64 %i, 18\nbranch %more, ^loop, ^done\n^done:\nreturn\n}\n";
    text.append("return\n}\n")
        .append(
            words
                .replace("NAME", "paint")
                .replace(
                    "BODY",
                    "%v = mul i64 %i, 0x0909090909090909\n%v = add i64 %v, 0x0807060504030201\nstore i64 %v, [%p + %i*8]"))
        .append(
            words.replace("NAME", "show").replace("BODY", "%v = load i64 [%p + %i*8]\nprint %v"));
    assertSameAsInterpreted(Programs.parse(text.toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"f32", "f64"})
  void choicesBetweenFloatsKeepNanAndTheSignOfZero(String type) {
    StringBuilder text = new StringBuilder("func @choose(%x: T, %y: T, %p: ptr) {\n^entry:\n");
    int count = 0;
    for (String relation : List.of("lt", "le", "gt", "ge", "eq", "ne")) {
      for (String compared : List.of("%x, %y", "%x, 0.0", "1.5, %y", "%x, %m#")) {
        for (String chosen :
            List.of(
                "T %c#, %x, %y",
                "T %c#, %y, %x", "T %c#, %x, 0.0", "T %c#, 1.5, %y", "f64 %c#, 2.0, -0.0")) {
          String lines =
              "%m# = load T [%p]\n%c# = "
                  + relation
                  + " T "
                  + compared
                  + "\n%r# = select "
                  + chosen
                  + "\nprint %r#\n";
          text.append(lines.replace("#", Integer.toString(count++)));
        }
      }
    }
    text.append("return\n}\nfunc @main() {\n^entry:\n%p = slot 8\n");
    List<String> numbers = List.of("nan", "0.0", "-0.0", "1.5", "-inf");
    numbers.forEach(
        x ->
            numbers.forEach(
                y ->
                    text.append(
                        "store T " + y + ", [%p]\ncall @choose(" + x + ", " + y + ", %p)\n")));
    assertSameAsInterpreted(Programs.parse((text + "return\n}\n").replace("T", type)));
  }
}
