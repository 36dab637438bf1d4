package io.snes.cli.store;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.snes.cli.spec.Variable;
import java.util.List;

/**
 * Brings the JSON that release 0.2.0 wrote to today's form. That release's checkpoint is not read,
 * because it has other coordinates for choices; a new search is told the journal's calls instead.
 */
final class OldFormat {
  private OldFormat() {}

  static void upgradePlan(JsonObject plan) {
    plan.add("fingerprints", new JsonObject());
    JsonObject task = plan.getAsJsonObject("task");
    task.add("value", new JsonObject());
    JsonObject program = task.getAsJsonObject("program");
    // The paths of the templates were not kept, so their saved texts stay in use.
    program.add("templatePaths", new JsonArray());
    for (JsonElement template : program.getAsJsonArray("templates")) {
      template.getAsJsonObject().add("source", template.getAsJsonObject().get("name"));
    }
  }

  /** An old line has its values in the order of the variables, and a choice as its index. */
  static void upgradeCall(JsonObject call, List<Variable> variables) {
    JsonObject setting = call.getAsJsonObject("request").getAsJsonObject("setting");
    if (!setting.has("values")) {
      return;
    }
    JsonArray values = setting.getAsJsonArray("values");
    JsonObject texts = new JsonObject();
    for (int i = 0; i < values.size(); i++) {
      texts.addProperty(
          variables.get(i).name(), variables.get(i).text(values.get(i).getAsDouble()));
    }
    setting.add("variables", texts);
    call.getAsJsonObject("outcome").addProperty("stdout", "");
    call.addProperty("origin", Call.Origin.RUN.name());
  }
}
