package io.snes.cli.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that each call finds in its own folder.
 *
 * @param name its path within the call's folder
 * @param source where it was read, as a path from the directory of the program
 * @param text the contents with their placeholders, or null if the source is copied as it is
 * @param mode permissions such as {@code rwxr-xr-x}, or null where there are none to keep
 */
public record Template(String name, String source, @Nullable String text, @Nullable String mode) {
  /** In a folder, a file that is longer than this is data, and is not searched for placeholders. */
  private static final long LONGEST_TEXT = 1 << 24;

  /**
   * Reads what {@code --template} names: one file, or all that a folder holds.
   *
   * @param names the placeholders; a file in a folder is filled in only if it has one of them
   */
  static List<Template> read(Path directory, String given, Collection<String> names)
      throws IOException {
    Path path = directory.resolve(given).normalize();
    // What lies below the directory keeps its subfolders. Anything else keeps just its own name.
    Path base = path.startsWith(directory) ? directory : path.resolve("..").normalize();
    if (Files.isRegularFile(path)) {
      return List.of(of(path, directory, base, textOf(path)));
    }
    if (!Files.isDirectory(path)) {
      throw new IllegalArgumentException("--template " + given + " is not a file or a folder");
    }
    List<Template> templates = new ArrayList<>();
    for (Path entry : entriesOf(path)) {
      templates.add(of(entry, directory, base, hasAny(entry, names) ? textOf(entry) : null));
    }
    return templates;
  }

  private static Template of(Path path, Path directory, Path base, @Nullable String text)
      throws IOException {
    String name = base.relativize(path).toString();
    String source = (path.startsWith(directory) ? directory.relativize(path) : path).toString();
    if (Files.isDirectory(path)) {
      return new Template(name, source, null, null);
    }
    var view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    String mode =
        view == null ? null : PosixFilePermissions.toString(view.readAttributes().permissions());
    return new Template(
        name.replaceFirst("(?<=[^/])\\.(template|tmpl|tpl)$", ""), source, text, mode);
  }

  /** Leaves out run folders and Git's own, which {@code --template .} would copy for each call. */
  private static List<Path> entriesOf(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Collections.singleton(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path entry, BasicFileAttributes attributes) {
            if (entry.endsWith(".git") || Files.exists(entry.resolve("tune.json"))) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            entries.add(entry);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path entry, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              entries.add(entry);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    entries.sort(Comparator.naturalOrder());
    return entries;
  }

  private static boolean hasAny(Path file, Collection<String> names) throws IOException {
    if (Files.isDirectory(file) || Files.size(file) > LONGEST_TEXT) {
      return false;
    }
    String contents = new String(Files.readAllBytes(file), UTF_8);
    boolean binary = contents.indexOf('\0') >= 0;
    return !binary && !Collections.disjoint(Placeholders.namesIn(contents), names);
  }

  private static String textOf(Path file) throws IOException {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the template " + file + " must be saved as UTF-8", e);
    }
  }

  /** Writes this into a call's folder. */
  void write(Map<String, String> values, Path directory, Path folder) throws IOException {
    Path from = directory.resolve(source);
    Path to = folder.resolve(name);
    if (text == null && Files.isDirectory(from)) {
      Files.createDirectories(to);
      return;
    }
    Files.createDirectories(to.resolve("..").normalize());
    Files.deleteIfExists(to); // An earlier copy may be read-only.
    if (text == null) {
      Files.copy(from, to);
    } else {
      Files.writeString(to, Placeholders.fill(text, values));
    }
    var view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (mode != null && view != null) {
      view.setPermissions(PosixFilePermissions.fromString(mode));
    }
  }

  /** Returns whether the file may be run as a program. */
  public boolean isExecutable() {
    return mode != null && mode.contains("x");
  }
}
