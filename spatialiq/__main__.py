from spatialiq.cli import main

main(prog_name="spatialiq")
