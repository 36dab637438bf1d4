package io.snes.bench.speed;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH fork at a time. */
final class Jmh {
  /** Some JVMs inline the ziggurat's rare path, which slows the baseline by a quarter. */
  private static final String QUICK_ZIGGURAT =
      "-XX:CompileCommand=dontinline,*ZigguratSampler*::edgeSample";

  private Jmh() {}

  /** Returns the options for one fork of one benchmark method, timed in nanoseconds. */
  static ChainedOptionsBuilder options(Class<?> benchmark, String method, String jvmOption) {
    List<String> jvm =
        new ArrayList<>(List.of("--add-modules=jdk.incubator.vector", "-Xmx6g", QUICK_ZIGGURAT));
    if (!jvmOption.isEmpty()) {
      jvm.add(jvmOption);
    }
    return new OptionsBuilder()
        .include(benchmark.getName() + "." + method + "$")
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(1)
        .jvmArgs(jvm.toArray(String[]::new))
        .warmupIterations(1)
        .warmupTime(TimeValue.seconds(3))
        .measurementIterations(3)
        .measurementTime(TimeValue.milliseconds(100))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
    System.err.print('.');
    try {
      // JMH echoes each fork's warning about the incubator module, even when silent.
      File echo = File.createTempFile("jmh", ".log");
      echo.deleteOnExit();
      return new Runner(options.output(echo.getPath()).build()).runSingle();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (RunnerException e) {
      // JMH's own message says only that there was an exception.
      Throwable[] thrown = Objects.requireNonNullElse(e.getCause(), e).getSuppressed();
      throw new RunnerException("a benchmark failed: " + Arrays.toString(thrown), e);
    }
  }

  /** Returns the median of the fork's iterations. */
  static double nanos(ChainedOptionsBuilder options) throws RunnerException {
    return run(options).getPrimaryResult().getStatistics().getPercentile(50);
  }
}
