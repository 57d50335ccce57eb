# Catches the example's rusher in the warehouse about half of the time.
sight: {fov: 70}
hearing: {radius: 2.5}
awareness: {gain: 0.87}
move: {chase_speed: 3.2}
