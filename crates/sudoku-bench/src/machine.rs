use std::process::Command;

use serde::{Deserialize, Serialize};

/// Where a run was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) cpu: String,
    pub(crate) cores: usize,
    pub(crate) os: String,
    pub(crate) arch: String,
}

/// What a run was measured with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub(crate) version: String,
    pub(crate) compiler: Option<String>,
    pub(crate) commit: Option<String>,
    pub(crate) debug: bool,
}

impl Machine {
    pub(crate) fn this() -> Machine {
        Machine {
            cpu: linux_cpu().or_else(other_cpu).unwrap_or_else(|| "unknown".into()),
            cores: std::thread::available_parallelism().map_or(1, Into::into),
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
        }
    }
}

/// With the family and model, since a virtual machine often gives only the brand as its name.
fn linux_cpu() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name: &str| {
        info.lines()
            .filter_map(|line| line.split_once(':'))
            .find(|(key, _)| key.trim() == name)
            .map(|(_, value)| value.trim())
    };
    Some(match field("CPU part") {
        Some(part) => format!("Arm implementer {}, part {part}", field("CPU implementer")?),
        None => {
            format!("{} (family {}, model {})", field("model name")?, field("cpu family")?, field("model")?)
        }
    })
}

fn other_cpu() -> Option<String> {
    let from_sysctl = || {
        let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    };
    std::env::var("PROCESSOR_IDENTIFIER").ok().or_else(from_sysctl)
}
