/* Runs a PID controller on a slow plant with a delay, and prints its error plus its wear.
 * Arguments: gain, integral time, derivative time, setpoint weight, samples averaged, anti-windup,
 * what the derivative acts on. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 2000, DELAY = 12 };

int main(int argc, char **argv) {
  if (argc != 8) return 2;
  static double sent[STEPS], seen[STEPS];
  double gain = atof(argv[1]), ti = atof(argv[2]), td = atof(argv[3]), weight = atof(argv[4]);
  int samples = atoi(argv[5]);
  int clamps = strcmp(argv[6], "clamp") == 0, tracks = strcmp(argv[6], "track") == 0;
  int on_error = strcmp(argv[7], "error") == 0;
  double dt = 0.05, inner = 0, output = 0, integral = 0, before = 0, cost = 0;
  for (int t = 0; t < STEPS; t++) {
    double wanted = t < 700 ? 1 : t < 1400 ? 0.2 : 0.8, load = t % 700 > 400 ? -0.25 : 0;
    seen[t] = output + 0.004 * sin(0.7 * t * t);
    double measured = 0;
    for (int k = 0; k < samples && k <= t; k++) measured += seen[t - k] / samples;
    double error = wanted - measured, signal = on_error ? error : -measured;
    double asked = gain * (weight * wanted - measured + td * (signal - before) / dt) + integral;
    before = signal;
    sent[t] = fmax(0, fmin(asked, 1.4));
    if (!clamps || sent[t] == asked) integral += gain * error * dt / ti;
    if (tracks) integral += (sent[t] - asked) * fmin(1, dt / ti);
    inner += dt * ((t < DELAY ? 0 : sent[t - DELAY]) + load - inner) / 1.5;
    output += dt * (inner - output) / 4;
    cost += dt * fabs(wanted - output) + (t > 0 ? 0.02 * fabs(sent[t] - sent[t - 1]) : 0);
  }
  printf("%.9g\n", cost);
}
