package io.snes.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A block of Java in a Markdown page, whose opening fence is on the given line. */
record Sample(Path page, int line, String code) {
  private static final String FRAGMENT_CLASS = "DocSample";

  private static final Pattern WHOLE_PROGRAM = Pattern.compile("(?m)^public class (\\w+)");

  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");

  /** What a sample that is no whole program may take for granted. */
  private static final String PREAMBLE =
      """
      import io.snes.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      public class %s {
        static double[] start = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
        static double f(double[] x) {
          double sum = 0;
          for (double v : x) sum += v * v;
          return sum;
        }
        public static void main(String[] args) throws Exception {
      """
          .formatted(FRAGMENT_CLASS);

  static List<Sample> allIn(Path page) throws IOException {
    List<Sample> samples = new ArrayList<>();
    Parser.builder()
        .includeSourceSpans(IncludeSourceSpans.BLOCKS)
        .build()
        .parse(Files.readString(page))
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock block) {
                if ("java".equals(block.getInfo())) {
                  int line = block.getSourceSpans().get(0).getLineIndex() + 1;
                  samples.add(new Sample(page, line, block.getLiteral()));
                }
              }
            });
    return samples;
  }

  String className() {
    return WHOLE_PROGRAM
        .matcher(code)
        .results()
        .map(name -> name.group(1))
        .findFirst()
        .orElse(FRAGMENT_CLASS);
  }

  /** Returns a program whose line numbers, in errors and stack traces, are those of the page. */
  String program() {
    if (!className().equals(FRAGMENT_CLASS)) {
      return "\n".repeat(line) + code;
    }
    String imports =
        IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining());
    return imports
        + PREAMBLE.replace('\n', ' ')
        + "\n".repeat(line)
        + IMPORT.matcher(code).replaceAll("")
        + "}}";
  }

  @Override
  public String toString() {
    return page.getFileName() + ":" + line;
  }
}
