package io.snes.cli.search;

import io.snes.cli.spec.Setting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * An endless supply of settings from all over the ranges, as Latin hypercubes: each ten settings
 * have one value from every tenth of every range.
 */
final class Survey {
  static final int SIZE = 10;

  private final Encoding encoding;
  private final Random random;
  private final Queue<Setting> hypercube = new ArrayDeque<>();

  Survey(Encoding encoding, Random random) {
    this.encoding = encoding;
    this.random = random;
  }

  Setting next() {
    if (hypercube.isEmpty()) {
      drawHypercube();
    }
    return hypercube.remove();
  }

  private void drawHypercube() {
    List<Axis> axes = encoding.axes();
    double[][] points = new double[SIZE][axes.size()];
    for (int i = 0; i < axes.size(); i++) {
      List<Integer> tenths = new ArrayList<>(IntStream.range(0, SIZE).boxed().toList());
      Collections.shuffle(tenths, random);
      for (int k = 0; k < SIZE; k++) {
        points[k][i] = axes.get(i).at((tenths.get(k) + random.nextDouble()) / SIZE);
      }
    }
    for (double[] point : points) {
      hypercube.add(encoding.decode(point));
    }
  }
}
