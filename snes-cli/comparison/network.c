/* Trains a network with one hidden layer on a noisy surface, and prints its error on fresh points.
 * Arguments: rate, momentum, decay, initial scale, units, batch, activation. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 3, MOST_UNITS = 32, TRAINING = 200, VALIDATION = 300, EPOCHS = 30 };

/* A unit's row holds its input weights, its bias and its output weight. */
enum { BIAS = INPUTS, OUT, ROW };

static double weight[MOST_UNITS][ROW], gradient[MOST_UNITS][ROW], velocity[MOST_UNITS][ROW];
static double x[TRAINING + VALIDATION][INPUTS], y[TRAINING + VALIDATION];
static const char *activation;
static int units;

/* Uniform in -1..1, and the same in every call. */
static double draw(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 11) * 0x1p-52 - 1;
}

static double activate(double sum, double *slope) {
  if (strcmp(activation, "relu") == 0) {
    *slope = sum > 0;
    return sum > 0 ? sum : 0;
  }
  if (strcmp(activation, "softsign") == 0) {
    *slope = 1 / ((1 + fabs(sum)) * (1 + fabs(sum)));
    return sum / (1 + fabs(sum));
  }
  double value = tanh(sum);
  *slope = 1 - value * value;
  return value;
}

/* Returns the error at one point, and adds its gradient. */
static double error_at(int point) {
  double hidden[MOST_UNITS], slope[MOST_UNITS], error = -y[point];
  for (int u = 0; u < units; u++) {
    double sum = weight[u][BIAS];
    for (int i = 0; i < INPUTS; i++) sum += weight[u][i] * x[point][i];
    hidden[u] = activate(sum, &slope[u]);
    error += weight[u][OUT] * hidden[u];
  }
  for (int u = 0; u < units; u++) {
    double back = error * weight[u][OUT] * slope[u];
    for (int i = 0; i < INPUTS; i++) gradient[u][i] += back * x[point][i];
    gradient[u][BIAS] += back;
    gradient[u][OUT] += error * hidden[u];
  }
  return error;
}

int main(int argc, char **argv) {
  if (argc != 8) return 2;
  double rate = atof(argv[1]), momentum = atof(argv[2]), decay = atof(argv[3]);
  int batch = atoi(argv[6]);
  units = atoi(argv[5]);
  activation = argv[7];
  for (int p = 0; p < TRAINING + VALIDATION; p++) {
    for (int i = 0; i < INPUTS; i++) x[p][i] = draw();
    y[p] = sin(3 * x[p][0]) * x[p][1] + x[p][2] * x[p][2] + 0.1 * draw();
  }
  for (int u = 0; u < units; u++) {
    for (int i = 0; i < ROW; i++) weight[u][i] = atof(argv[4]) * draw();
  }
  for (int step = 1; step <= EPOCHS * TRAINING; step++) {
    error_at(step % TRAINING);
    if (step % batch != 0) continue;
    for (int u = 0; u < units; u++) {
      for (int i = 0; i < ROW; i++) {
        velocity[u][i] = momentum * velocity[u][i] + gradient[u][i] / batch + decay * weight[u][i];
        weight[u][i] -= rate * velocity[u][i];
        gradient[u][i] = 0;
      }
    }
  }
  double squares = 0;
  for (int p = TRAINING; p < TRAINING + VALIDATION; p++) squares += pow(error_at(p), 2);
  printf("%.9g\n", squares / VALIDATION);
}
