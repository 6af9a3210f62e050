optIn: yes
