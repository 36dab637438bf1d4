package io.snes;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The shape of snes-core, which docs/contributing.md explains. */
class LayoutTest {
  private static final List<String> TOP_TO_BOTTOM =
      List.of(
          "io.snes",
          "io.snes.engine",
          "io.snes.engine.phase",
          "io.snes.engine.state",
          "io.snes.stopping..",
          "io.snes.descent",
          "io.snes.noise",
          "io.snes.evaluation",
          "io.snes.ranking",
          "io.snes.distribution..",
          "io.snes.space",
          "io.snes.algebra",
          "io.snes.kernel",
          "io.snes.checkpoint",
          "io.snes.input");

  /** Public enums that depend on nothing. Any package may use them, which spares it a twin. */
  private static final DescribedPredicate<JavaClass> PLAIN_ENUMS =
      belongToAnyOf(StopReason.class, Utilities.class);

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .importUrl(Snes.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void aPackageUsesOnlyThoseBelowIt() {
    noClasses()
        .should()
        .resideOutsideOfPackages(TOP_TO_BOTTOM.toArray(String[]::new))
        .andShould()
        .resideInAPackage("io.snes..")
        .check(CORE);
    for (int level = 1; level < TOP_TO_BOTTOM.size(); level++) {
      noClasses()
          .that()
          .resideInAPackage(TOP_TO_BOTTOM.get(level))
          .should()
          .dependOnClassesThat(
              resideInAnyPackage(TOP_TO_BOTTOM.subList(0, level).toArray(String[]::new))
                  .and(not(PLAIN_ENUMS)))
          .allowEmptyShould(true)
          .check(CORE);
    }
  }

  @Test
  void noPackageHasMoreThan24Files() {
    Map<String, Long> files =
        CORE.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
    assertThat(files)
        .isNotEmpty()
        .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(24));
  }

  @Test
  void onlyItsOwnerChangesAField() {
    assertThat(CORE.stream().flatMap(type -> type.getFields().stream()))
        .isNotEmpty()
        .allSatisfy(
            field ->
                assertThat(field.getModifiers())
                    .as(field.getFullName())
                    .containsAnyOf(JavaModifier.PRIVATE, JavaModifier.FINAL));
  }
}
