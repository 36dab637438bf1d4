import io.snes.Result;
import io.snes.bench.problems.Landscape;
import io.snes.bench.problems.Problem;
import io.snes.bench.problems.Scalable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Lends the test problems to lq_cma.py. A line "Landscape DISCUS d seed budget" chooses a problem,
 * and is answered with its sigma, its target, and the evaluations of the correlated mode. Any other
 * line is a point, and is answered with its value.
 */
public class Serve {
  public static void main(String[] args) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Problem problem = null;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      if (Character.isUpperCase(line.charAt(0))) {
        int d = Integer.parseInt(words[2]);
        long seed = Long.parseLong(words[3]);
        problem =
            words[0].equals("Landscape")
                ? Landscape.valueOf(words[1]).create(d, seed).withTarget(1e-8)
                : Scalable.valueOf(words[1]).create(d, seed);
        System.out.println(describe(problem, seed, Long.parseLong(words[4])));
      } else {
        double[] point = Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
        System.out.println(problem.objective().evaluate(point));
      }
    }
  }

  private static String describe(Problem problem, long seed, long budget) {
    var search = problem.search().get().correlated().restarts(20).seed(seed).maxEvaluations(budget);
    double sigma = search.build().sigma()[0];
    Result result = search.build().run(problem.objective());
    boolean solved = result.value() <= problem.target();
    return sigma + " " + problem.target() + " " + (solved ? result.evaluations() : "inf");
  }
}
