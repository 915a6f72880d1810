"""Run every benchmark, one at a time. The manual's page on speed says what to install.

python tests/benchmarks FOLDER [NAME ...]

The folder holds munin.bif, alarm.bif, insurance.bif, hepar2.bif and win95pts.bif.
"""

import subprocess
import sys
from pathlib import Path

if len(sys.argv) < 2:
    sys.exit(__doc__)
folder, *chosen = sys.argv[1:]
munin = str(Path(folder, "munin.bif"))
ARGUMENTS = {
    "race": [munin],
    "sizes": [],
    "munin": [munin],
    "own_numbers": [folder],
    "implications": ["5000"],
    "templates": [],
    "refusals": [],
    "hard_cases": [],
    "events": ["200", "1000"],
    "problems": [],
    "grading": [],
    "peers": [],
    "browser": [],
}
if unknown := set(chosen) - ARGUMENTS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(ARGUMENTS)}.")
failed = []
for name in chosen or ARGUMENTS:
    print(f"\n# {name}", flush=True)
    script = Path(__file__).with_name(f"{name}.py")
    if subprocess.run([sys.executable, script, *ARGUMENTS[name]], check=False).returncode:
        failed.append(name)
sys.exit(f"These did not finish: {', '.join(failed)}." if failed else 0)
