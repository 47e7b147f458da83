package io.memtrace.system.cuda.checks;

import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.system.cuda.checks.Expect.ok;

import io.memtrace.Observation;
import io.memtrace.Traffic;
import java.lang.reflect.Method;
import java.util.List;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/**
 * Runs the checks on whatever driver is there, simulated or real, with JCuda's exceptions off and
 * on. A check is a static method that takes a {@link Gpu}. It starts on a thread with no context.
 */
public final class Checks {
  private record Question(String text, Class<?> checks) {}

  private static final List<Question> QUESTIONS =
      List.of(
          new Question(
              "Does JCuda's driver API work with this driver, and count right?",
              DriverChecks.class),
          new Question(
              "Does ending a context free what memtrace says it frees?", ContextChecks.class),
          new Question(
              "Does the runtime give the events that its stand-in gives?", RuntimeChecks.class),
          new Question(
              "Does a reading leave contexts, captures and the last error alone?",
              ReadingChecks.class),
          new Question("Does DeviceBuffer work?", BufferChecks.class),
          new Question(
              "Does the sample's stepper keep its state on the device?", StepperChecks.class),
          new Question("Are injected failures counted right?", FailureChecks.class));

  /** The bundle's script stops at this status. */
  private static final int NO_GPU = 3;

  private Checks() {}

  public static void main(String[] arguments) {
    String obstacle = startDriver();
    if (obstacle != null) {
      System.out.println("These checks need an NVIDIA GPU: " + obstacle + ".");
      System.exit(NO_GPU);
    }
    int[] version = new int[1];
    ok(JCudaDriver.cuDriverGetVersion(version));
    System.out.printf(
        "%d x %s, driver for CUDA %d.%d%n",
        Gpu.count(), Gpu.name(), version[0] / 1000, version[0] % 1000 / 10);
    boolean passed = true;
    for (Question question : QUESTIONS) {
      passed &= Verdict.answer(question.text(), question.checks(), Gpu.class, Checks::run);
    }
    Gpu.onNewThread(ReadingChecks::printCost);
    System.exit(passed ? 0 : 1);
  }

  private static String startDriver() {
    try {
      int status = JCudaDriver.cuInit(0);
      return status == 0 ? null : "cuInit gave " + CUresult.stringFor(status);
    } catch (UnsatisfiedLinkError noDriver) {
      return noDriver
          .getMessage()
          .lines()
          .filter(line -> line.contains("UnsatisfiedLinkError"))
          .findFirst()
          .orElse("JCuda did not load");
    }
  }

  private static Verdict run(Method check) {
    Verdict verdict = Verdict.OK;
    for (boolean exceptions : new boolean[] {false, true}) {
      Throwable problem = attempt(check, exceptions);
      if (problem != null) {
        verdict = Verdict.of(problem, "exceptions " + (exceptions ? "on" : "off") + ": ");
      }
    }
    return verdict;
  }

  private static Throwable attempt(Method check, boolean exceptions) {
    Throwable[] problem = new Throwable[1];
    Gpu.setExceptions(exceptions);
    Gpu.onNewThread(
        () -> {
          Gpu gpu = new Gpu(new Traffic(), exceptions);
          try (Observation observing = gpu.traffic().observe()) {
            check.invoke(null, gpu);
          } catch (ReflectiveOperationException failure) {
            problem[0] = failure.getCause() != null ? failure.getCause() : failure;
          }
        });
    Gpu.setExceptions(false);
    Gpu.onNewThread(Checks::resetDevices);
    return problem[0];
  }

  private static void resetDevices() {
    for (int ordinal = 0; ordinal < Math.min(2, Gpu.count()); ordinal++) {
      if (Gpu.isPrimaryActive(ordinal)) {
        JCuda.cudaSetDevice(ordinal);
        cudaDeviceReset();
      }
    }
  }
}
