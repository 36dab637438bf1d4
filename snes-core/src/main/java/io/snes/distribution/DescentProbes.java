package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A population of a descent: first points on a line, then neighbours of one point, each of which
 * differs from it in one or two coordinates.
 */
@SuppressWarnings("ArrayRecordComponent") // The records are never compared.
public final class DescentProbes extends BlockCandidates {
  /** Point k is {@code origin + lengths[k] * direction}, held within the bounds. */
  public record OnLine(double[] origin, double[] direction, double[] lengths) {
    public static final OnLine NONE = new OnLine(new double[0], new double[0], new double[0]);
  }

  /** Sets coordinate i to x and coordinate j to y. The two may be the same. */
  public record Move(int i, double x, int j, double y) {}

  /** Point k is the base after move k. */
  public record Neighbours(double[] base, List<Move> moves) {
    public static final Neighbours NONE = new Neighbours(new double[0], List.of());
  }

  private final Axes axes;
  private final OnLine line;
  private final Neighbours neighbours;

  /** Keeps the arrays, which must not change while the candidates are in use. */
  public DescentProbes(Axes axes, OnLine line, Neighbours neighbours) {
    super(Kind.DESCENT, axes.dimension(), axes.space());
    this.axes = axes;
    this.line = line;
    this.neighbours = neighbours;
  }

  @Override
  public int size() {
    return line.lengths.length + neighbours.moves.size();
  }

  @Override
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    if (k < line.lengths.length) {
      for (int i = from; i < from + width; i++) {
        into[at + i - from] = axes.move(i, line.origin[i], line.lengths[k] * line.direction[i]);
      }
      return;
    }
    Move move = neighbours.moves.get(k - line.lengths.length);
    System.arraycopy(neighbours.base, from, into, at, width);
    if (move.i >= from && move.i < from + width) {
      into[at + move.i - from] = move.x;
    }
    if (move.j >= from && move.j < from + width) {
      into[at + move.j - from] = move.y;
    }
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    axes.write(out);
    out.reals(line.lengths);
    out.reals(line.origin);
    out.reals(line.direction);
    out.integer(neighbours.moves.size());
    for (Move move : neighbours.moves) {
      out.integer(move.i);
      out.real(move.x);
      out.integer(move.j);
      out.real(move.y);
    }
    out.reals(neighbours.base);
  }

  static DescentProbes read(Input in) throws IOException {
    Axes axes = Axes.read(in);
    int d = axes.dimension();
    double[] lengths = in.reals("lengths");
    int onLine = lengths.length == 0 ? 0 : d;
    OnLine line = new OnLine(in.reals("origin", onLine), in.reals("direction", onLine), lengths);
    List<Move> moves = new ArrayList<>();
    for (int left = in.length("moves"); left > 0; left--) {
      moves.add(
          new Move((int) in.upTo(d - 1, "i"), in.real(), (int) in.upTo(d - 1, "j"), in.real()));
    }
    double[] base = in.reals("base", moves.isEmpty() ? 0 : d);
    return new DescentProbes(axes, line, new Neighbours(base, moves));
  }
}
