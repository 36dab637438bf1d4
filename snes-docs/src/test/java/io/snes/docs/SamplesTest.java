package io.snes.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles each Java sample of the README and docs/, and runs it in a JVM and directory of its own.
 */
class SamplesTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Only there to end a sample that never would. */
  private static final int MAX_MINUTES = 3;

  @TempDir Path directory;

  static List<Sample> samples() throws IOException {
    Path repository = Path.of(System.getProperty("repository"));
    List<Sample> samples = new ArrayList<>();
    for (Path folder : List.of(repository, repository.resolve("docs"))) {
      try (DirectoryStream<Path> pages = Files.newDirectoryStream(folder, "*.md")) {
        for (Path page : pages) {
          samples.addAll(Sample.allIn(page));
        }
      }
    }
    assertThat(samples).as("Java samples in " + repository).isNotEmpty();
    return samples;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void compilesAndRuns(Sample sample) throws IOException, InterruptedException {
    compile(sample);
    run(sample);
  }

  private void compile(Sample sample) throws IOException {
    Path source =
        Files.writeString(directory.resolve(sample.className() + ".java"), sample.program());
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] arguments = {"-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, source.toString()};
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertThat(status)
        .withFailMessage("%s does not compile:%n%s", sample, errors.toString(UTF_8))
        .isZero();
  }

  private void run(Sample sample) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(System.getProperty("sampleOptions").strip().split("\\s+")));
    command.add(sample.className());
    Path output = directory.resolve("output.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("CLASSPATH", directory + File.pathSeparator + CLASS_PATH);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");

    Process process = builder.start();
    try {
      assertThat(process.waitFor(MAX_MINUTES, TimeUnit.MINUTES))
          .withFailMessage("%s does not end", sample)
          .isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue())
        .withFailMessage("%s failed:%n%s", sample, new String(Files.readAllBytes(output), UTF_8))
        .isZero();
  }
}
