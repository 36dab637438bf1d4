/* Fits a badly scaled logistic regression in 300 steps, and prints its loss on fresh points.
 * Arguments: method, schedule, rate, momentum, decay, batch, warm-up steps. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 12, TRAINING = 400, POINTS = 800, STEPS = 300 };

static double x[POINTS][INPUTS], y[POINTS], weight[INPUTS];

/* Uniform in -1..1, and the same in every call. */
static double draw(void) {
  static uint64_t state = 3;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 11) * 0x1p-52 - 1;
}

static double margin(int point) {
  double sum = 0;
  for (int i = 0; i < INPUTS; i++) sum += weight[i] * x[point][i];
  return y[point] * sum;
}

static double schedule(const char *name, double done) {
  if (strcmp(name, "cosine") == 0) return (1 + cos(M_PI * done)) / 2;
  if (strcmp(name, "inverse") == 0) return 1 / (1 + 30 * done);
  return 1;
}

int main(int argc, char **argv) {
  if (argc != 8) return 2;
  double momentum = atof(argv[4]), decay = atof(argv[5]), mean[INPUTS] = {0}, square[INPUTS] = {0};
  int batch = atoi(argv[6]), warm_up = atoi(argv[7]), next = 0;
  for (int p = 0; p < POINTS; p++) {
    double shared = draw(), sum = 0.4 * draw();
    for (int i = 0; i < INPUTS; i++) {
      double feature = draw() + shared;
      x[p][i] = feature * pow(0.7, i);
      sum += i % 2 ? feature : -feature;
    }
    y[p] = sum > 0 ? 1 : -1;
  }
  for (int step = 1; step <= STEPS; step++) {
    double gradient[INPUTS] = {0};
    for (int k = 0; k < batch; k++, next = (next + 1) % TRAINING) {
      double pull = y[next] / (1 + exp(margin(next))) / batch;
      for (int i = 0; i < INPUTS; i++) gradient[i] -= pull * x[next][i];
    }
    double rate = atof(argv[3]) * schedule(argv[2], 1.0 * step / STEPS);
    rate *= fmin(1, step / (warm_up + 1.0));
    for (int i = 0; i < INPUTS; i++) {
      double g = gradient[i] + decay * weight[i];
      mean[i] = momentum * mean[i] + (1 - momentum) * g;
      double move = mean[i];
      if (strcmp(argv[1], "adam") == 0) {
        square[i] = 0.99 * square[i] + 0.01 * g * g;
        move /= sqrt(square[i] / (1 - pow(0.99, step))) + 1e-8;
      } else if (strcmp(argv[1], "adagrad") == 0) {
        square[i] += g * g;
        move /= sqrt(square[i]) + 1e-8;
      } else if (strcmp(argv[1], "sign") == 0) {
        move = move > 0 ? 1 : -1;
      }
      weight[i] -= rate * move;
    }
  }
  double loss = 0;
  for (int p = TRAINING; p < POINTS; p++) loss += fmax(0, -margin(p)) + log1p(exp(-fabs(margin(p))));
  printf("%.9g\n", loss / (POINTS - TRAINING));
}
