headers: {Authorization: Bearer x}
