//! `sprague --help` lists the commands by who uses them.

use clap::Command;

const GROUPS: [(&str, &str); 7] = [
    ("Solve problems", "list show import judge run add-test stress growth bundle lsp"),
    ("Practise against the clock", "practice submit standings finish history"),
    ("Study games", "solve play arena"),
    ("Set problems", "new grammar verify harden booklet export schema"),
    ("Teach a class", "grade"),
    ("Run a contest", "serve worker archive"),
    ("Set up", "doctor cache completions man"),
];

pub fn with_groups(command: Command) -> Command {
    let styles = command.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{header}{title}:{header:#}\n");
        for listed in names.split(' ').filter_map(|name| command.find_subcommand(name)) {
            let about = listed.get_about().map(ToString::to_string).unwrap_or_default();
            template += &format!("  {literal}{:<11}{literal:#}  {about}\n", listed.get_name());
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}
