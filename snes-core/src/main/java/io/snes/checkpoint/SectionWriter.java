package io.snes.checkpoint;

import java.io.IOException;

/** Writes a checkpoint's body as sections: each is a tag, a version, a length and its words. */
public final class SectionWriter {
  /** Something that writes its sections. */
  @FunctionalInterface
  public interface Body {
    void write(SectionWriter sections) throws IOException;
  }

  private final Output out;

  SectionWriter(Output out) {
    this.out = out;
  }

  /** Writes a section. The body is called twice, first to measure it, and must change nothing. */
  public void write(Section section, Output.Body body) throws IOException {
    out.integer(section.tagWord());
    out.integer(section.version());
    out.integer(Output.measure(body));
    body.write(out);
  }
}
