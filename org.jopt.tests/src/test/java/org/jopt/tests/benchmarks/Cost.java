package org.jopt.tests.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/**
 * The processor time and allocation of all Java threads; the collector and the JIT are not such.
 */
record Cost(double millis, double bytes) {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  static Cost of(Runnable work) {
    long[] before = THREADS.getAllThreadIds();
    long[] times = THREADS.getThreadCpuTime(before);
    long[] bytes = THREADS.getThreadAllocatedBytes(before);
    work.run();
    long[] after = THREADS.getAllThreadIds();
    long time = LongStream.of(THREADS.getThreadCpuTime(after)).sum();
    long allocated = LongStream.of(THREADS.getThreadAllocatedBytes(after)).sum();
    for (int i = 0; i < before.length; i++) {
      long thread = before[i];
      // An idle worker may have ended meanwhile.
      if (LongStream.of(after).anyMatch(each -> each == thread)) {
        time -= times[i];
        allocated -= bytes[i];
      }
    }
    return new Cost(time / 1e6, allocated);
  }

  Cost least(Cost other) {
    return new Cost(Math.min(millis, other.millis), Math.min(bytes, other.bytes));
  }
}
