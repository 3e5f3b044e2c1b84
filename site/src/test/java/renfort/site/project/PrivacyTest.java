package renfort.site.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivacyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://me:s3cret@host.example/team/repo.git      | https://host.example/team/repo
            https://me:s3/cr@t@host.example:8443/repo?token=1 | https://host.example:8443/repo
            git@host.example:team/repo.git                    | https://host.example/team/repo
            ssh://git@host.example:2222/team/repo.git/        | https://host.example/team/repo
            host.example/team/repo                            | https://host.example/team/repo
            /home/me/repo.git                                 |
            ../repo.git                                       |
            javascript:alert(1)                               |
            """)
    void aRemoteBecomesAWebAddressWithoutItsCredentials(String remote, String address) {
        assertThat(Privacy.webAddress(remote)).isEqualTo(Optional.ofNullable(address));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Thanks to <zoé.a+git@mail.example>.               | Thanks to <…>.
            Ask root@laptop                                   | Ask …
            Merge of https://me:s3cret@host.example/r?t=1 now | Merge of https://host.example/r now
            Merge 'a/b' of /home/login/repo into c            | Merge 'a/b' of … into c
            Add @Override                                     | Add @Override
            """)
    void textLosesAddressesAndCredentials(String text, String published) {
        assertThat(Privacy.of(text)).isEqualTo(published);
    }
}
