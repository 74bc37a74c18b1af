"""Installs a package from conda-forge with Rattler. Usage: conda.py PREFIX SPEC CACHE"""

import asyncio
import sys
from pathlib import Path

import rattler


async def create(prefix, spec, cache):
    records = await rattler.solve(
        ["conda-forge"],
        [rattler.MatchSpec(spec, strict=False)],  # as conda reads it
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


prefix, spec, cache = sys.argv[1:]
try:
    asyncio.run(create(prefix, spec, Path(cache)))
except Exception as error:  # Rattler's errors share no class of their own
    sys.exit(f"Could not install {spec}: {error}")
