from lsadesk_app.cli.main import main

main()
