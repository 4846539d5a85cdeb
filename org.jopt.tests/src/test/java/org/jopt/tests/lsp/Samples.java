package org.jopt.tests.lsp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text that several tests open. */
final class Samples {
  /** Written untidily on purpose: an action must not tidy it. */
  static final String LOOP =
      """
      // Sums i * (k + 1). 😀
      func @main(%n: i64,   %k: i64) {
      ^entry:
      \t%total = copy i64 0x0   // starts at nothing
      \t%i = copy  i64 0
      \tjump ^test

      ^test:   // the header
      \t%more = lt i64 %i,%n
      \tbranch %more, ^step, ^done
      ^step:

      \t// the weight
      \t%weight = add i64 %k,1\t// never changes
      \t%double = mul i64 %weight, 2
      \t%other = sub i64 %k, 1
      \t%term = mul i64 %i, %double
      \t%total = add i64 %total, %term // grows
      \t%i = add i64 %i, 1
      \tjump ^test
      ^done:
      \tprint %total
      \treturn
      \t// the end
      }
      """;

  /** Features must work beside this. */
  static final String BROKEN =
      """

      func @wreck(%z: i64 {
      ^start:
        %y = add i64 %z,
        frobnicate [[
      """;

  static final String SHAPES =
      """
      interface Measured {
        method area(i64) -> i64
      }

      class Shape {
        sides: i64
        static made: i32
        method area(i64) -> i64 = @flat
      }

      class Square extends Shape implements Measured {
        "odd size": i64
        method area(i64) -> i64 = @square
      }

      class Field {
        sides: i64
        method area(i64) -> i64 = @flat
      }

      // Has no extent.
      func @flat(%this: Object, %scale: i64) -> i64 {
      ^entry:
        return 0
      }

      func @square(%this: Square!, %scale: i64) -> i64 {
      ^entry:
        %safe = tau.safe
        %size = getfield %this, "Square.odd size", %safe
        %area = mul i64 %size, %scale
        return %area
      }

      func @add(%self: ptr, %x: i64) -> i64 {
      ^entry:
        %by = captured i64 %self, step
        %sum = add i64 %x, %by
        return %sum
      }

      func @main() {
      ^entry:
        %safe = tau.safe
        %s = new Square
        setfield %s, Square.sides, 4, %safe
        setfield %s, "Square.odd size", 3, %safe
        %sides = getfield %s, Shape.sides, %safe
        %area = callvirt Shape.area(%s, %sides), %safe
        %none = call @flat(%s, 1)
        %set = closures (next: @add), (step: 1)
        %next = closure %set, next
        %more = apply i64 %next(%area)
        print %more, %none, '😀', %sides
        return
      }
      """;

  private Samples() {}

  static String example(String name) throws IOException {
    return Files.readString(Path.of("../examples", name));
  }
}
