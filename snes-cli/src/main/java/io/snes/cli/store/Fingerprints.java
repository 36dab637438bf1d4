package io.snes.cli.store;

import com.google.gson.Gson;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Template;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Hashes by which a change is noticed. */
public final class Fingerprints {
  private Fingerprints() {}

  /** Returns those of the program's scripts and templates, by their paths from its directory. */
  public static Map<String, String> of(Program program) throws IOException {
    Path directory = Path.of(program.directory());
    List<Path> files = new ArrayList<>(program.codeFiles());
    for (Template template : program.templates()) {
      files.add(directory.resolve(template.source()));
    }
    Map<String, String> hashes = new TreeMap<>();
    for (Path file : files) {
      if (Files.isRegularFile(file) && Files.isReadable(file)) {
        Path name = file.startsWith(directory) ? directory.relativize(file) : file;
        hashes.put(name.toString(), ofFile(file));
      }
    }
    return hashes;
  }

  /** Returns that of a file's contents. */
  public static String ofFile(Path file) throws IOException {
    try (InputStream contents = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(contents);
    }
  }

  /** Returns that of anything that can be written as JSON. */
  public static String ofValues(Object... values) {
    return DigestUtils.sha256Hex(new Gson().toJson(values));
  }
}
