package io.snes.hipparchus;

import io.snes.Result;
import io.snes.Snes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Lets one call after another use the checkpoint file that the settings name. */
final class Checkpoints {
  private Checkpoints() {}

  /** Builds a search. If its file holds the previous call's search, that is set aside first. */
  static Snes build(Snes.Builder builder, @Nullable Result previous) {
    try {
      return builder.build();
    } catch (IllegalArgumentException refusal) {
      if (previous != null
          && refusal.getCause() instanceof FileAlreadyExistsException taken
          && holds(Path.of(taken.getFile()), previous)) {
        setAside(Path.of(taken.getFile()));
        return builder.build();
      }
      throw refusal;
    }
  }

  private static boolean holds(Path file, Result search) {
    try {
      Result saved = Snes.resuming(file).build().result();
      return saved.seed() == search.seed() && saved.evaluations() <= search.evaluations();
    } catch (IOException foreign) {
      return false;
    }
  }

  /** Renames a file to the first free one of file.1, file.2 and so on. */
  private static void setAside(Path file) {
    int number = 1;
    while (Files.exists(Path.of(file + "." + number))) {
      number++;
    }
    try {
      Files.move(file, Path.of(file + "." + number));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
