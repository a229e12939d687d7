//! Logs go to standard error, one safe line each: a runner reads commands from that stream too.

use std::fmt;

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

use super::environment::variable;
use crate::render::log_safe;

/// Other crates' events stay off, since they may hold tokens and signed URLs.
pub(super) fn start(verbose: bool) {
    let is_debug = verbose || variable("RUNNER_DEBUG").is_some_and(|value| value == "1");
    let filter = Targets::new().with_target(
        "plansift",
        if is_debug { Level::DEBUG } else { Level::INFO },
    );
    let lines = tracing_subscriber::fmt::layer()
        .event_format(Line)
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    // A program that embeds `run` may have a subscriber already, and keeps it.
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .try_init()
        .ok();
}

struct Line;

impl<S, N> FormatEvent<S, N> for Line
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut message = String::new();
        context.format_fields(Writer::new(&mut message), event)?;
        let level = match *event.metadata().level() {
            Level::ERROR => "error",
            Level::WARN => "warning",
            Level::INFO => "info",
            _ => "debug",
        };
        writeln!(writer, "{level}: {}", log_safe(&message))
    }
}
