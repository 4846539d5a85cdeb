package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import org.jopt.core.support.Parallel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ParallelTest {
  @Test
  @Timeout(120)
  void leavesNothingQueuedInAPoolThatCannotHelp() throws InterruptedException {
    ForkJoinPool pool = ForkJoinPool.commonPool();
    int threads = pool.getParallelism();
    Semaphore busy = new Semaphore(0);
    Semaphore free = new Semaphore(0);
    try {
      for (int i = 0; i < threads; i++) {
        pool.execute(
            () -> {
              busy.release();
              free.acquireUninterruptibly();
            });
      }
      busy.acquire(threads);
      int queued = pool.getQueuedSubmissionCount();
      assertThat(Parallel.map(List.of(1, 2, 3), each -> -each)).containsExactly(-1, -2, -3);
      assertThat(pool.getQueuedSubmissionCount()).isEqualTo(queued);
    } finally {
      free.release(threads);
    }
  }
}
