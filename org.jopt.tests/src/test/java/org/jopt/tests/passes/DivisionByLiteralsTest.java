package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.passes.Pass;
import org.jopt.core.semantics.Arithmetic;
import org.jopt.core.semantics.Evaluation;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;
import org.jopt.core.symbols.SymbolTable;
import org.jopt.core.transform.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code reduce} makes of a division is run step by step, and compared with the division. */
class DivisionByLiteralsTest {
  private static final List<Opcode> DIVISIONS =
      List.of(Opcode.DIV, Opcode.REM, Opcode.UDIV, Opcode.UREM);

  @Test
  void everyPairOfBytes() {
    long[] all = LongStream.range(Byte.MIN_VALUE, Byte.MAX_VALUE + 1).toArray();
    for (long divisor : all) {
      check(Scalar.I8, divisor, all);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"I16", "I32", "I64"})
  void edgesAndRandomValuesOfWiderTypes(Scalar type) {
    Random random = new Random(type.size());
    for (long divisor : samples(type, random).toArray()) {
      // A factor that is slightly off shows first next to the largest multiples.
      long largest = Constant.of(type, -1).unsigned();
      long unsigned = Constant.of(type, divisor).unsigned();
      LongStream nearMultiples =
          divisor == 0
              ? LongStream.empty()
              : LongStream.of(
                      largest - Long.remainderUnsigned(largest, unsigned),
                      (largest >>> 1) / divisor * divisor)
                  .flatMap(
                      each -> LongStream.of(each - 1, each, each + 1, 1 - each, -each, -1 - each));
      LongStream edges = LongStream.of(0, 1, -1, largest >>> 1, ~(largest >>> 1));
      check(
          type,
          divisor,
          Stream.of(nearMultiples, edges, random.longs(8)).flatMapToLong(each -> each).toArray());
    }
  }

  private static LongStream samples(Scalar type, Random random) {
    LongStream nearPowers =
        LongStream.range(0, 8L * type.size())
            .flatMap(bit -> LongStream.of((1L << bit) - 1, 1L << bit, (1L << bit) + 1));
    LongStream anySize = random.longs(200).map(each -> each >>> (each & 63));
    return Stream.of(LongStream.range(1, 130), nearPowers, anySize)
        .flatMapToLong(each -> each)
        .flatMap(each -> LongStream.of(each, -each))
        .map(each -> Constant.of(type, each).bits());
  }

  private static void check(Scalar type, long divisor, long[] dividends) {
    for (Opcode opcode : divisor == 0 ? List.<Opcode>of() : DIVISIONS) {
      Function reduced = reduced(opcode, type, divisor);
      assertThat(reduced.instructions()).noneMatch(each -> each.opcode().isDivision());
      long[] literals =
          Arrays.stream(dividends).map(each -> Constant.of(type, each).bits()).toArray();
      assertThat(
              Arrays.stream(literals).map(each -> run(reduced, Constant.of(type, each))).toArray())
          .as("%s %s by %d", opcode, type, divisor)
          .isEqualTo(
              Arrays.stream(literals)
                  .map(each -> Arithmetic.apply(opcode, type, each, divisor))
                  .toArray());
    }
  }

  private static Function reduced(Opcode opcode, Scalar type, long divisor) {
    Signature signature = new Signature(List.of(type), type, false);
    Function function = new Function("f", signature, List.of("x"), Origin.NONE, Comments.NONE);
    Variable result = function.newVariable("r", type, Origin.NONE);
    List<Value> operands = List.of(function.parameters().get(0), Constant.of(type, divisor));
    List<Instruction> body = function.addBlock("entry", Origin.NONE, Comments.NONE).instructions();
    body.add(new Instruction(opcode, type, List.of(result), operands, Origin.NONE));
    body.add(new Instruction(Opcode.RETURN, Scalar.VOID, List.of(), List.of(result), Origin.NONE));
    return Pass.REDUCE.run(function, new SymbolTable(List.of(function)), Scope.FUNCTION).function();
  }

  private static long run(Function straight, Constant argument) {
    Map<Value, Value> values = new HashMap<>(Map.of(straight.parameters().get(0), argument));
    Block block = straight.entry();
    for (Instruction step : block.instructions().subList(0, block.instructions().size() - 1)) {
      values.put(
          step.result(), Evaluation.of(step.mapValues(each -> values.getOrDefault(each, each))));
    }
    return ((Constant) values.get(block.terminator().value(0))).bits();
  }
}
