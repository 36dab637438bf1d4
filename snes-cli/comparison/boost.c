/* Fits gradient-boosted trees to data with outliers, and prints the error on fresh points.
 * Arguments: rate, trees, depth, least leaf, share of rows, penalty, loss. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 5, BINS = 16, TRAINING = 300, POINTS = 500 };

static int bin[POINTS][INPUTS], used[POINTS], least_leaf;
static double y[POINTS], fitted[POINTS], slope[POINTS], rate, penalty;

/* Uniform in 0..1, and the same in every call. */
static double draw(void) {
  static uint64_t state = 7;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 11) * 0x1p-53;
}

/* Grows a tree on those of the rows that are in use, and adds it to the fit of them all. */
static void grow(int *rows, int size, int depth) {
  double sums[INPUTS][BINS] = {0}, sum = 0, best = 0;
  int counts[INPUTS][BINS] = {0}, count = 0, input = -1, cut = 0;
  for (int k = 0; k < size; k++) {
    int p = rows[k];
    if (!used[p]) continue;
    sum += slope[p], count++;
    for (int i = 0; i < INPUTS; i++) sums[i][bin[p][i]] += slope[p], counts[i][bin[p][i]]++;
  }
  for (int i = 0; depth > 0 && i < INPUTS; i++) {
    double left = 0;
    for (int b = 0, n = 0; b < BINS; b++) {
      left += sums[i][b], n += counts[i][b];
      if (n < least_leaf || count - n < least_leaf) continue;
      double gain = left * left / (n + penalty) + pow(sum - left, 2) / (count - n + penalty);
      if (gain > best) best = gain, input = i, cut = b;
    }
  }
  if (input < 0) {
    for (int k = 0; k < size; k++) fitted[rows[k]] += rate * sum / (count + penalty);
    return;
  }
  int low = 0;
  for (int k = 0; k < size; k++) {
    int p = rows[k];
    if (bin[p][input] <= cut) rows[k] = rows[low], rows[low++] = p;
  }
  grow(rows, low, depth - 1);
  grow(rows + low, size - low, depth - 1);
}

static double slope_of(const char *loss, double error) {
  if (strcmp(loss, "absolute") == 0) return error > 0 ? 1 : -1;
  if (strcmp(loss, "huber") == 0) return fmax(-3, fmin(error, 3));
  return error;
}

int main(int argc, char **argv) {
  if (argc != 8) return 2;
  rate = atof(argv[1]), least_leaf = atoi(argv[4]), penalty = atof(argv[6]);
  int rows[POINTS];
  for (int p = 0; p < POINTS; p++) {
    double x[INPUTS];
    for (int i = 0; i < INPUTS; i++) x[i] = draw(), bin[p][i] = x[i] * BINS;
    y[p] = 10 * sin(M_PI * x[0] * x[1]) + 20 * pow(x[2] - 0.5, 2) + 10 * x[3] + 5 * x[4] - 14;
    if (p < TRAINING) y[p] += (draw() < 0.1 ? 30 : 2) * (draw() - 0.5);
    rows[p] = p;
  }
  for (int tree = atoi(argv[2]); tree > 0; tree--) {
    double share = atof(argv[5]);
    for (int p = 0; p < TRAINING; p++) {
      used[p] = draw() < share;
      slope[p] = slope_of(argv[7], y[p] - fitted[p]);
    }
    grow(rows, POINTS, atoi(argv[3]));
  }
  double squares = 0;
  for (int p = TRAINING; p < POINTS; p++) squares += pow(y[p] - fitted[p], 2);
  printf("%.9g\n", squares / (POINTS - TRAINING));
}
