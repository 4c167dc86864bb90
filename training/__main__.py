from training.stages import main

main()
