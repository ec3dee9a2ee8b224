from tests.support.unit_fixtures import bench_file, console, later, product, program, qemu, rig  # noqa: F401
