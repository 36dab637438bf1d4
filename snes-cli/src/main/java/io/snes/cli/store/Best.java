package io.snes.cli.store;

import io.snes.cli.spec.Setting;
import java.util.Map;

/**
 * The setting that a search recommends.
 *
 * @param value NaN if a noisy search has not measured this setting
 * @param standardError that of an estimated value; else NaN
 * @param measures those of the call that gave the value; none if the value is an estimate
 */
public record Best(
    Setting setting,
    double value,
    double standardError,
    Map<String, Double> measures,
    boolean feasible) {}
