//! The `quadlife` command.

mod commands;
mod destination;
mod failure;
mod input;
mod interrupt;
mod meter;
mod pattern_file;
mod replace;
mod rule_files;
mod terminal;

use std::error::Error as _;
use std::process::ExitCode;

use clap::Parser;
use quadlife_core::{Code, Error};

use commands::{analyse, census, convert, identify, link, render, run, search};
use failure::{Outcome, Status};

const AFTER_HELP: &str = "\
Examples:
  quadlife run acorn.rle --gens 1e9 --json
  quadlife convert acorn.rle acorn.mc.gz
  quadlife render acorn.rle --gens 500 -o acorn.png
  echo 'bo$2bo$3o!' | quadlife identify -

Exit codes:
  0    success
  2    the command line is wrong
  3    the pattern cannot be read, or the engine cannot run its rule
  4    a limit was met: memory, generations, coordinates or size
  5    a file cannot be opened, read or written
  130  stopped by Ctrl-C";

/// Runs, converts, analyses and draws patterns of Conway's Life and rules like it
#[derive(Parser)]
#[command(name = "quadlife", bin_name = "quadlife", version, after_help = AFTER_HELP)]
enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Identify(identify::Identify),
    Analyse(analyse::Analyse),
    Census(census::Census),
    Search(search::Search),
    Render(render::Render),
    Link(link::Link),
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(command) => execute(&command),
        Err(help) if !help.use_stderr() => terminal::print(&help.to_string()),
        Err(error) => return refuse(&error).into(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::tell("error", &failure.message);
            if failure.status == Status::Interrupted {
                // A shell stops a script's loop only if the signal itself ended the command. Failing that, the code will do.
                let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
            }
            failure.status.into()
        }
    }
}

fn execute(command: &Command) -> Outcome {
    match command {
        Command::Run(run) => run.execute(),
        Command::Convert(convert) => convert.execute(),
        Command::Identify(identify) => identify.execute(),
        Command::Analyse(analyse) => analyse.execute(),
        Command::Census(census) => census.execute(),
        Command::Search(search) => search.execute(),
        Command::Render(render) => render.execute(),
        Command::Link(link) => link.execute(),
    }
}

fn refuse(error: &clap::Error) -> Status {
    terminal::complain(&error.to_string());
    match error.source().and_then(|cause| cause.downcast_ref::<Error>()).map(|cause| cause.code) {
        Some(Code::Limit) => Status::Limit,
        _ => Status::Usage,
    }
}
