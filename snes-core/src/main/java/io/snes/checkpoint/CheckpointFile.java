package io.snes.checkpoint;

import io.snes.input.Checks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/** Saves to a file, which is replaced whole or not at all, whatever happens to the process. */
public final class CheckpointFile {
  /** Makes looking at a file and replacing it one step, for all searches of this JVM. */
  private static final Object REPLACING = new Object();

  /** Linux takes a longer chain of links for a loop. */
  private static final int MAX_LINKS = 40;

  private CheckpointFile() {}

  /**
   * Saves a body, and finishes even if the thread is interrupted.
   *
   * @param mayReplace is asked about the file at the last moment
   * @throws FileAlreadyExistsException if it says no
   */
  public static Stamp save(
      Path file, long search, long evaluations, SectionWriter.Body body, Predicate<Path> mayReplace)
      throws IOException {
    checkFileSystem(file);
    Path target = followLinks(file);
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException(file + " is not a regular file");
    }
    // A name of its own keeps two processes that save to one path from mixing their bytes.
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path partial = target.resolveSibling(target.getFileName() + "." + unique + ".partial");
    try {
      Files.createFile(partial);
      // A private file's contents must not be readable while they are being written.
      copyAccess(
          target, partial, Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE));
      Stamp stamp = Envelope.write(partial, search, evaluations, body);
      copyAccess(target, partial, Set.of());
      synchronized (REPLACING) {
        if (!mayReplace.test(target)) {
          throw new FileAlreadyExistsException(
              file.toString(), null, "it is not this search's checkpoint, and is left as it is");
        }
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      }
      forceFolderOf(target);
      return stamp;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Refuses a path whose file system cannot sync a file and replace it in one step. */
  public static void checkFileSystem(Path file) {
    Checks.require(
        file.getFileSystem().equals(FileSystems.getDefault()),
        "checkpoint",
        file.toUri(),
        "on the default file system, where a file can be synced and replaced in one step");
  }

  /** Returns the file that a path leads to, whether or not that file exists yet. */
  private static Path followLinks(Path file) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemLoopException(file.toString());
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Says whether a file is absent, empty, or a checkpoint whose stamp passes a test. */
  public static boolean isFreeOr(Path file, Predicate<Stamp> own) {
    try {
      return !Files.exists(file)
          || Files.size(file) == 0
          || Envelope.stampOf(file).filter(own).isPresent();
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static void copyAccess(Path from, Path to, Set<PosixFilePermission> more)
      throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view == null || !Files.exists(from)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    permissions.addAll(old.permissions());
    permissions.addAll(more);
    try {
      view.setPermissions(permissions);
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException ignored) {
      // Only root may give a file away, and some mounts have no permissions. Saving matters more.
    }
  }

  /** Makes the renaming outlast a power cut. */
  private static void forceFolderOf(Path file) {
    // A channel closes itself on an interrupted thread, and that is just when people save.
    boolean interrupted = Thread.interrupted();
    try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
      folder.force(true);
    } catch (IOException ignored) {
      // Windows cannot open a folder. Either the old or the new file survives, and both are whole.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
