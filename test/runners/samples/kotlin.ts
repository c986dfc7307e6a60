import { POM } from "../../verify/support.js";
import type { Sample } from "./sample.js";

const KOTLIN = "<groupId>org.jetbrains.kotlin</groupId><version>2.0.21</version>";
const PLUGIN = `<plugin>${KOTLIN}<artifactId>kotlin-maven-plugin</artifactId><extensions>true</extensions></plugin>`;
const LIBRARY = `<dependency>${KOTLIN}<artifactId>kotlin-stdlib</artifactId></dependency>`;
const FOLDERS =
  "<sourceDirectory>src/main/kotlin</sourceDirectory><testSourceDirectory>src/test/kotlin</testSourceDirectory>";

export const KOTLIN_SAMPLES: Record<string, Sample> = {
  "Kotlin under Maven": {
    runner: "maven",
    call: "mvn -B test",
    needs: ["mvn"],
    source: (add, half) => ({
      "src/main/kotlin/calc/Calc.kt": `package calc\nfun add(a: Int, b: Int): Int = ${add}\nfun half(a: Int): Int = ${half}\n`,
    }),
    test: "src/test/kotlin/calc/CalcTest.kt",
    files: {
      "pom.xml": POM.replace("<dependencies>", `$&${LIBRARY}`).replace("<plugins>", `${FOLDERS}$&${PLUGIN}`),
      ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -Xshare:auto\n",
      "src/test/kotlin/calc/CalcTest.kt": `package calc
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
class CalcTest {
  @Test fun \`adds two numbers\`() = assertEquals(5, add(2, 3))
  @Test fun halves() = assertEquals(4, half(8))
}
`,
    },
  },
};
