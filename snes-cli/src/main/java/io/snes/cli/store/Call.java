package io.snes.cli.store;

import io.snes.cli.process.Outcome;

/**
 * A finished call.
 *
 * @param number counts the calls as they are started, from 1
 * @param elapsed the seconds that the search had run when the call ended
 */
public record Call(long number, Request request, Outcome outcome, double elapsed) {}
