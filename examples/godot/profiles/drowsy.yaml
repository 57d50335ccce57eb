# Catches the example's rusher in the warehouse about one time in four.
sight: {fov: 60}
hearing: {radius: 1}
awareness: {gain: 0.68}
move: {chase_speed: 3.7}
