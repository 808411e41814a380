from spatialiq.output.writing import show as show
