package renfort.shell;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import renfort.api.Ability;
import renfort.api.EnvironmentProvider;
import renfort.engine.Workbench;
import renfort.engine.world.World;

/** The rooms of docs/architecture.md, held to. The shell is the one module that sees all of them. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(place -> !place.contains("/test-classes/") && !place.contains("-tests.jar"))
            .importPackages("renfort.engine", "renfort.site", "renfort.shell");

    private static Stream<JavaClass> in(String start) {
        return MAIN.stream().filter(type -> type.getPackageName().startsWith(start));
    }

    private static Stream<String> packagesUsedBy(JavaClass type) {
        return type.getDirectDependenciesFromSelf().stream()
                .map(use -> use.getTargetClass().getBaseComponentType().getPackageName());
    }

    @Test
    void noPackagesDependOnEachOtherInACycle() {
        slices().matching("renfort.(**)").should().beFreeOfCycles().check(MAIN);
    }

    /** The manual's table is the rule, so that neither can change without the other. */
    @Test
    void eachRoomOfTheEngineUsesOnlyThoseThatTheManualListsLower() throws IOException {
        String section = Files.readString(Path.of("../docs/architecture.md"))
                .split("## The engine's rooms", -1)[1]
                .split("\n## ", -1)[0];
        List<String> rooms = Pattern.compile("(?m)^\\| `([a-z]+)`")
                .matcher(section)
                .results()
                .map(row -> row.group(1).equals("engine") ? "renfort.engine" : "renfort.engine." + row.group(1))
                .toList();
        assertThat(in("renfort.engine").map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(rooms);
        in("renfort.engine")
                .forEach(type -> assertThat(packagesUsedBy(type).filter(rooms::contains))
                        .as(type.getName())
                        .isSubsetOf(rooms.subList(rooms.indexOf(type.getPackageName()), rooms.size())));
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(in("renfort").map(JavaClass::getPackageName).distinct())
                .hasSizeGreaterThan(30)
                .allSatisfy(name -> assertThat(Path.of(
                                "..",
                                name.split("\\.", -1)[1],
                                "src/main/java",
                                name.replace('.', '/'),
                                "package-info.java"))
                        .content()
                        .startsWith("/**"));
    }

    @Test
    void theEngineExportsOnlyWhatTheShellAndTheSiteUse() throws Exception {
        Path engine = Path.of(Workbench.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        assertThat(ModuleFinder.of(engine)
                        .find("renfort.engine")
                        .orElseThrow()
                        .descriptor()
                        .exports())
                .map(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrderElementsOf(in("renfort.s")
                        .flatMap(ArchitectureTest::packagesUsedBy)
                        .filter(name -> name.startsWith("renfort.engine"))
                        .distinct()
                        .toList());
    }

    @Test
    void abilitiesAreAskedOfTheWorldAndWorldsAreBuiltInOnePlace() {
        assertThat(in("renfort").flatMap(type -> type.getInstanceofChecks().stream()))
                .isNotEmpty()
                .noneMatch(check -> check.getRawType().isAssignableTo(Ability.class));
        assertThat(in("renfort")
                        .flatMap(type -> type.getMethodCallsFromSelf().stream())
                        .filter(call -> call.getTargetOwner().isAssignableTo(EnvironmentProvider.class)
                                && call.getName().equals("create"))
                        .map(call -> call.getOriginOwner().getName()))
                .containsOnly(World.class.getName());
    }

    @Test
    void sweepsRunsAndScoresKnowNothingOfTheTabularLoop() {
        assertThat(in("renfort")
                        .filter(type -> packagesUsedBy(type).anyMatch("renfort.engine.tabular"::equals))
                        .map(JavaClass::getPackageName)
                        .distinct())
                .containsExactlyInAnyOrder(
                        "renfort.engine", "renfort.engine.tabular", "renfort.engine.checks", "renfort.engine.audit");
    }
}
