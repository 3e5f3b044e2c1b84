package renfort.site.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            Set path:/home/a/x                                       | Set path:…
            Read `/home/a/x` first                                   | Read `…` first
            Read "/mnt/my big disk/a b" first                        | Read "…" first
            Open C:\\Users\\A B\\x now                               | Open … now
            Open C:\\Users\\Ann Lee again                            | Open … again
            Open d:\\mes vieux documents\\x.txt and E:/y.            | Open … and ….
            In C:\\Program Files (x86)\\Ann\\x                       | In …
            From \\\\server\\ann\\x and //server/ann                 | From … and …
            See /Users/Ann Lee/My Old Maps/x, then                   | See …, then
            See /home/o'brien/mes\\ cartes (or [/scratch/a/b])       | See … (or […])
            Move /home/a/x to src/y                                  | Move … to src/y
            Use ~/maps, ~ann/x and file:///home/a/x                  | Use …, … and …
            Build with -I/home/a/include and ../../home/a/x          | Build with -I… and …
            Log >/cluster42/ann/log                                  | Log >…
            Fix /u/ann/thesis page and /lab/ann/x URL                | Fix … page and … URL
            Fix /home/ann route                                      | Fix … route
            env.map=/home/a/x.txt env.file=maps/y.csv                | env.map=… env.file=maps/y.csv
            Merge branch 'main' of host:group/project                | Merge branch 'main' of …
            Merge branch 'a' of ../ann's clone into b                | Merge branch 'a' of … into b
            Revert "Merge branches 'a' and 'b' of https://h.example" | Revert "Merge branches 'a' and 'b' of …"
            Merge host:group/project                                 | Merge …
            Pull from host:group/project now                         | Pull from … now
            Clone lab.example:ann/p, or lab:p.git                    | Clone …, or …
            Push me@host:/home/me/p.git or git@host:team/p           | Push … or …
            Try ssh://me@host/home/me/p.git                          | Try …
            See https://me:s3/cr@t@host.example/r#token=1            | See https://host.example/r
            """)
    void pathsAndRemotesAreRemovedWhole(String text, String published) {
        assertThat(Privacy.of(text)).isEqualTo(published);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Fix /api/v1 route",
                "Rename `/api/v2/runs/{id}/seeds/all`",
                "Add GET /runs/latest and the /users/me endpoint",
                "Edit src/home/page.js and ../img/a.png",
                "Read and/or write 1/2/3, at ~30/s, a / b",
                "fix:ui/ux at 12:30, as of 1:2/3",
                "Show the use of renfort:curve/last",
                "See https://host.example:8443/home/team/-/issues/3#note_4",
                "Use (r+g)/n/2 steps, and port to learner:sarsa/lambda",
                "Decay \\alpha\\gamma",
                "env.legend=1:wall,0:floor learner.alpha=1/n",
                "Merge branch 'feature/map' into 'main'"
            })
    void otherTextStaysWhole(String text) {
        assertThat(Privacy.of(text)).isEqualTo(text);
    }

    @Test
    void aVeryLongPathOverflowsNoStack() {
        assertThat(Privacy.of("See /home" + "/a b".repeat(10_000) + "/c now")).isEqualTo("See … now");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            me@host:/home/me/p.git                   |
            me@host.example:/home/me/p.git           |
            me@host.example:repos/p.git              |
            git@host.example:/srv/git/p.git          |
            git@host.example:~/repos/p.git           |
            ssh://host.example/home/me/p.git         |
            ssh://git@host.example/~me/p.git         |
            git@10.0.0.5:team/p.git                  |
            work:team/p.git                          |
            ssh://git@work/team/p.git                |
            git@github.com-work:team/p.git           |
            git@work.github.com:team/p.git           |
            git@gitlab.perso:team/p.git              |
            org-123@github.com:team/p.git            | https://github.com/team/p
            git@github.com:data/p.git                | https://github.com/data/p
            git@github.company.example:team/p.git    | https://github.company.example/team/p
            gitlab@forge.example:group/sub/p.git     | https://forge.example/group/sub/p
            """)
    void onlyAForgesRemoteBecomesALink(String remote, String address) {
        assertThat(Privacy.webAddress(remote)).isEqualTo(Optional.ofNullable(address));
    }
}
