package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.stopping.Finding;
import io.snes.stopping.Lengths;
import io.snes.stopping.StopSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Shows every criterion the generations since the search last set out, and sums up what they say.
 */
public final class StopDetector {
  private final History history = new History();
  private final Divergence divergence = new Divergence();
  private final UnusableCosts unusableCosts = new UnusableCosts();
  private final SmallSigma smallSigma = new SmallSigma();
  private final NoGain noGain = new NoGain();
  private final EqualCosts equalCosts = new EqualCosts();
  private final Stagnation stagnation = new Stagnation();
  private final BelowResolution belowResolution = new BelowResolution();
  private final WorseOptimum worseOptimum = new WorseOptimum();
  private final Crawl crawl = new Crawl();
  private final Criterion[] counting = {
    divergence, unusableCosts, noGain, equalCosts, stagnation, belowResolution, worseOptimum, crawl
  };

  public History history() {
    return history;
  }

  /** Takes note of a generation, after its update. */
  public void observe(GenerationCosts generation, Snapshot now) {
    history.observe(generation);
    // The JIT could not inline these in a loop, which would slow a small generation by a twentieth.
    divergence.observe(generation, now);
    unusableCosts.observe(generation, now);
    noGain.observe(generation, now);
    equalCosts.observe(generation, now);
    stagnation.observe(generation, now);
    belowResolution.observe(generation, now);
    worseOptimum.observe(generation, now);
    crawl.observe(generation, now);
  }

  /** Returns the ending that the criteria suspect, unless the user ignores it. */
  public @Nullable Finding suspicion(Snapshot now) {
    StopSettings settings = now.settings();
    if (divergence.isMet(now) && settings.applies(Finding.DIVERGED)) {
      return Finding.DIVERGED;
    }
    if (unusableCosts.isMet(now) && settings.applies(Finding.UNUSABLE)) {
      return Finding.UNUSABLE;
    }
    if (settings.applies(Finding.CONVERGED) && (smallSigma.isMet(now) || noGain.isMet(now))) {
      return Finding.CONVERGED;
    }
    if (equalCosts.isMet(now)) {
      boolean atMinimum =
          equalCosts.cameGradually()
              || (history.haveCostsDiffered() && now.lengths().hasNarrowed());
      Finding suspected = atMinimum ? Finding.CONVERGED : Finding.FLAT;
      if (settings.applies(suspected)) {
        return suspected;
      }
    }
    return stagnation.isMet(now) && settings.applies(Finding.STALLED) ? Finding.STALLED : null;
  }

  public boolean isBelowResolution(Snapshot now) {
    return belowResolution.isMet(now) && now.settings().applies(Finding.FLAT);
  }

  public boolean isAtWorseOptimum(Snapshot now) {
    return worseOptimum.isMet(now) && now.settings().applies(Finding.CONVERGED);
  }

  public boolean isCrawling(Snapshot now) {
    return crawl.isMet(now) && now.settings().applies(Finding.STALLED);
  }

  public boolean isCrawlDyingAway(Snapshot now) {
    return isCrawling(now) && crawl.isDyingAway();
  }

  /** Says whether the search has run out of digits, in its costs or in its coordinates. */
  public boolean isOutOfDigits(Lengths lengths) {
    return equalCosts.cameGradually() || lengths.hasClosedIn();
  }

  public void write(Output out) throws IOException {
    history.write(out);
    for (Criterion criterion : counting) {
      criterion.write(out);
    }
  }

  public static StopDetector read(Input in) throws IOException {
    StopDetector detector = new StopDetector();
    detector.history.read(in);
    for (Criterion criterion : detector.counting) {
      criterion.read(in);
    }
    return detector;
  }
}
