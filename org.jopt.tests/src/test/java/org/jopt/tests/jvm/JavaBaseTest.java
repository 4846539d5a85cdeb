package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jopt.core.evidence.Claim;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.transform.Remark;
import org.jopt.core.verify.Verifier;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** A sample of the JDK's own classes, or with {@code -Djopt.java.base=all} every one. */
class JavaBaseTest {
  private static final String[] SAMPLE = {
    "java.util.HashMap",
    "java.util.TreeMap",
    "java.util.regex.Pattern",
    "java.lang.Object",
    "java.lang.String",
    "java.lang.invoke.MethodHandles",
    "java.io.ObjectInputStream",
    "java.math.BigInteger",
    "java.util.stream.Collectors",
    "java.util.concurrent.ConcurrentHashMap"
  };

  private static long count(Program program, Predicate<Instruction> wanted) {
    return program.functions().stream().flatMap(Function::instructions).filter(wanted).count();
  }

  private static boolean isCheck(Instruction instruction) {
    return instruction.opcode().toString().startsWith("check.");
  }

  @Test
  void everyMethodStillVerifiesAfterThePassesAndMostClaimsGo() throws IOException {
    boolean all = "all".equals(System.getProperty("jopt.java.base"));
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    Program program = Javac.imported(base, all ? new String[0] : SAMPLE);
    long claims = count(program, Claim::isClaim);
    long checks = count(program, JavaBaseTest::isCheck);
    System.out.printf(
        "%d functions, %d instructions%n",
        program.functions().size(), count(program, each -> true));
    Map<String, Integer> reasons = new TreeMap<>();
    for (Pass pass : JavaProgramsTest.PASSES) {
      program =
          pass.run(
              program,
              remark -> {
                if (pass == Pass.TAUS && remark.kind() != Remark.Kind.DONE) {
                  reasons.merge(
                      remark
                          .message()
                          .replaceAll("%\\S+ ", "")
                          .replaceAll("(?!Object\\b)\\b[a-z]+\\.[\\w.$]+", "C"),
                      1,
                      Integer::sum);
                }
              });
    }
    assertThat(Verifier.verify(program))
        .map(problem -> problem.origin().place() + ": " + problem.message())
        .isEmpty();
    long left = count(program, Claim::isClaim);
    System.out.printf(
        "%d of %d claims and %d of %d checks stay: %s%n",
        left, claims, count(program, JavaBaseTest::isCheck), checks, reasons);
    assertThat(claims).isGreaterThan(10_000);
    assertThat(left).isLessThan(claims / 10);
    if (!all) {
      assertThat(Programs.parse(Printer.print(program)).functions())
          .hasSameSizeAs(program.functions());
    }
  }
}
